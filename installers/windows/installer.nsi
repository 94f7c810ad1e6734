; Installs for one user, with no administrator. /S is silent; /D=FOLDER, last and unquoted, chooses the folder.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
ManifestSupportedOS Win10
SetCompressor zlib
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define PROGRAM "@NAME@.exe"
!define UNINSTALLER "Uninstall @NAME@.exe"
!define FILE_CLASS "RequirementsReviewer.Project"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\RequirementsReviewer"
!define LONGEST_PATH 259
!define FAILED 2

Name "@NAME@"
BrandingText "@NAME@ @VERSION@"
OutFile "packed.exe"
InstallDir "$LOCALAPPDATA\Programs\@NAME@"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!define MUI_ICON "icon.ico"
!define MUI_UNICON "icon.ico"
!define MUI_DIRECTORYPAGE_TEXT_TOP "@NAME@ will be installed for you alone. It needs no administrator and no network."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "$INSTDIR\${PROGRAM}"
!define MUI_FINISHPAGE_LINK "Licence notices"
!define MUI_FINISHPAGE_LINK_LOCATION "$INSTDIR\@NOTICES@"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "@NAME@ will be removed. Your projects and settings will stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Fail message
    MessageBox MB_OK|MB_ICONSTOP "${message}" /SD IDOK
    SetErrorLevel ${FAILED}
    Abort
!macroend

; Windows refuses to open a library for writing while a program has it loaded.
!macro WaitUntilClosed folder
    ${DoWhile} ${FileExists} "${folder}\runtime\@PYTHON_LIBRARY@.dll"
        ClearErrors
        FileOpen $0 "${folder}\runtime\@PYTHON_LIBRARY@.dll" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "@NAME@ is open. Close it first." /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${FAILED}
            Abort
        ${EndIf}
    ${Loop}
!macroend

!macro ChangePath action
    ExecWait '"$INSTDIR\runtime\pythonw.exe" -I -B "$INSTDIR\runtime\user_path.py" ${action} "$INSTDIR"'
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        !insertmacro Fail "@NAME@ needs Windows 10 or later."
    ${EndIf}
FunctionEnd

Function CheckFolder
    StrLen $0 "$INSTDIR\"
    IntOp $0 $0 + @LONGEST_NAME@
    ${If} $0 > ${LONGEST_PATH}
        !insertmacro Fail "The path of this folder is too long for Windows. Choose a shorter one."
    ${EndIf}
    CreateDirectory "$INSTDIR"
    ClearErrors
    GetTempFileName $0 "$INSTDIR"
    ${If} ${Errors}
        !insertmacro Fail "You may not write to $INSTDIR. Choose a folder of your own."
    ${EndIf}
    Delete $0
FunctionEnd

; Only the earlier release knows which files it brought, and Python must not find two versions of a library.
Function RemoveEarlierRelease
    ReadRegStr $1 HKCU "${LISTING}" InstallLocation
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\${UNINSTALLER}"
        !insertmacro WaitUntilClosed "$1"
        DetailPrint "Removing the earlier release"
        ExecWait '"$1\${UNINSTALLER}" /S _?=$1'
        Delete "$1\${UNINSTALLER}"
        RMDir "$1"
    ${EndIf}
FunctionEnd

Section
    Call CheckFolder
    Call RemoveEarlierRelease
    !insertmacro WaitUntilClosed "$INSTDIR"

    ; First, so that an install which is cut short can be removed.
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    WriteRegStr HKCU "${LISTING}" DisplayName "@NAME@"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "@VERSION@"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\${PROGRAM}"
    WriteRegStr HKCU "${LISTING}" Publisher "@MAKER@"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize @KILOBYTES@
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1

    DetailPrint "Copying the program"
    SetDetailsPrint none
    File /r "@NAME@\*"
    SetDetailsPrint both

    ; The program starts in this folder, and so do its file dialogs.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\@NAME@.lnk" "$INSTDIR\${PROGRAM}" "" "" "" "" "" "@SUMMARY@"
    WriteRegStr HKCU "${CLASSES}\@SUFFIX@" "" "${FILE_CLASS}"
    WriteRegStr HKCU "${CLASSES}\${FILE_CLASS}" "" "@FILE_TYPE@"
    WriteRegStr HKCU "${CLASSES}\${FILE_CLASS}\DefaultIcon" "" "$INSTDIR\${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${FILE_CLASS}\shell\open\command" "" '"$INSTDIR\${PROGRAM}" "%1"'
    !insertmacro AnnounceFileTypes
    !insertmacro ChangePath add
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed "$INSTDIR"
    !insertmacro ChangePath remove
    Delete "$SMPROGRAMS\@NAME@.lnk"
    ReadRegStr $0 HKCU "${CLASSES}\@SUFFIX@" ""
    ${If} $0 == "${FILE_CLASS}"
        DeleteRegKey HKCU "${CLASSES}\@SUFFIX@"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${FILE_CLASS}"
    !insertmacro AnnounceFileTypes

    ; Each file by name, and each folder only once it is empty: a project may have been saved among them.
    SetDetailsPrint none
    !include "removals.nsh"
    Delete "$INSTDIR\${UNINSTALLER}"
    RMDir "$INSTDIR"
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
