/* Starts the product on the Python in the folder "runtime" beside this program.

   Python runs inside this process, so that the taskbar and "Open with" show our name and icon.
   It is told that it is runtime\python.exe or pythonw.exe, and starts its workers with that program. */

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#ifdef WINDOWED
#define PYTHON L"pythonw.exe"
#define MODULE L"reviewer_windowed"
#else
#define PYTHON L"python.exe"
#define MODULE L"reviewer"
#endif

#define LONGEST_PATH 32768
#define ERROR_STATUS 2 /* as the product's own; 1 would read as a finding */

static int fail(void)
{
    const wchar_t *message = L"@NAME@ cannot load its folder \"runtime\". Install it again. "
                             L"If it came as a ZIP file, extract all of it first.\n";
#ifdef WINDOWED
    MessageBoxW(NULL, message, L"@NAME@", MB_ICONERROR);
#else
    fputws(message, stderr);
#endif
    return ERROR_STATUS;
}

int wmain(int count, wchar_t **given)
{
    static wchar_t runtime[LONGEST_PATH], library[LONGEST_PATH], python[LONGEST_PATH];
    if (!GetModuleFileNameW(NULL, runtime, LONGEST_PATH - MAX_PATH))
        return fail();
    wcscpy(wcsrchr(runtime, L'\\'), L"\\runtime");
    wcscat(wcscpy(library, runtime), L"\\@PYTHON_LIBRARY@.dll");
    wcscat(wcscpy(python, runtime), L"\\" PYTHON);

    /* Unlike PATH and SetDllDirectory, this does not pass to Word or Excel when we start them. */
    AddDllDirectory(runtime);
    HMODULE loaded = LoadLibraryExW(library, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR);
    int (*python_main)(int, wchar_t **) = loaded ? (void *)GetProcAddress(loaded, "Py_Main") : NULL;

    /* -I ignores any other Python on the computer; -B writes nothing into our folder. */
    wchar_t *ours[] = {python, L"-I", L"-B", L"-m", MODULE};
    int before = ARRAYSIZE(ours);
    wchar_t **arguments = calloc(before + count, sizeof *arguments);
    if (!python_main || !arguments)
        return fail();
    memcpy(arguments, ours, sizeof ours);
    memcpy(arguments + before, given + 1, (count - 1) * sizeof *arguments);
    return python_main(before + count - 1, arguments);
}
