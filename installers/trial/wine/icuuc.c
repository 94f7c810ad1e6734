/* Qt links to Windows' own ICU, which Wine lacks. Told that no converter exists, it uses its built-in ones. */

#define ABSENT(name) __declspec(dllexport) void *ucnv_##name(void) { return 0; }

__declspec(dllexport) void *ucnv_open(const char *name, int *error)
{
    *error = 4; /* U_FILE_ACCESS_ERROR */
    return 0;
}

ABSENT(close) ABSENT(reset) ABSENT(getMaxCharSize) ABSENT(getName) ABSENT(getStandardName)
ABSENT(getAvailableName) ABSENT(countAvailable)
ABSENT(getToUCallBack) ABSENT(getFromUCallBack) ABSENT(setToUCallBack) ABSENT(setFromUCallBack)
ABSENT(toUnicode) ABSENT(fromUnicode) ABSENT(toUCountPending) ABSENT(fromUCountPending)
ABSENT(cbToUWriteUChars) ABSENT(cbFromUWriteUChars)
