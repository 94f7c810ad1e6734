# shellcheck shell=bash
# The README's test command, on Windows Python. The arguments go to pytest.
. /trial/stages/common.sh

new_windows tests
# On C:, since the rules for paths differ on Wine's Z:.
for name in Python wheels checkout; do
    mkdir "$drive/$name"
    mount --bind "/trial/$name" "$drive/$name"
done
mkdir -p "$profile/AppData/Local/RequirementsReviewer"
cp -r /trial/models "$profile/AppData/Local/RequirementsReviewer"

cd "$drive/checkout"
# Under Wine, pytest cannot count the cores itself.
PYTEST_XDIST_AUTO_NUM_WORKERS=$(nproc) PIP_NO_INDEX=1 PIP_FIND_LINKS='C:\wheels' PYTHONUNBUFFERED=1 \
    windows 'C:\Python\python.exe' 'installers\run.py' test -rfEs "$@"
