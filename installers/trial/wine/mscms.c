/* Qt asks for the screen's colour profile, by functions that Wine has only some of. Here there is no profile. */

#define ABSENT(name) __declspec(dllexport) void *name(void) { return 0; }

ABSENT(OpenColorProfileW) ABSENT(CloseColorProfile) ABSENT(GetColorProfileFromHandle) ABSENT(WcsCreateIccProfile)
