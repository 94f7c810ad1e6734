"""How much a reader takes on. Each limit stands well above what real specifications need."""

MAX_FILE_BYTES = 500 * 2**20
MAX_UNPACKED_BYTES = 2**30
MAX_REQUIREMENTS = 200_000
