"""The systems that we build for, and where Python keeps things on each."""

from dataclasses import dataclass

PYTHON = "3.12"
OLDEST_GLIBC = 34  # 2.34, as Qt's wheel needs
OLDEST_MACOS = 14


@dataclass(frozen=True, slots=True)
class Target:
    conda_platform: str
    wheel_platforms: tuple[str, ...]
    system: str  # sys.platform
    machine: str  # platform.machine()
    library: str = f"lib/python{PYTHON}"  # the standard library, within the runtime

    @property
    def markers(self) -> dict[str, str]:
        """pip would judge the pins' markers by the computer that builds."""
        return {
            "sys_platform": self.system,
            "os_name": "nt" if self.system == "win32" else "posix",
            "platform_system": {"win32": "Windows", "linux": "Linux", "darwin": "Darwin"}[self.system],
            "platform_machine": self.machine,
            "python_version": PYTHON,
            "python_full_version": f"{PYTHON}.0",
        }


WINDOWS = Target("win-64", ("win_amd64",), "win32", "AMD64", library="Lib")
LINUX = Target(
    "linux-64",
    (*(f"manylinux_2_{minor}_x86_64" for minor in range(OLDEST_GLIBC, 4, -1)), "manylinux2014_x86_64"),
    "linux",
    "x86_64",
)
MACOS = Target("osx-arm64", (f"macosx_{OLDEST_MACOS}_0_arm64",), "darwin", "arm64")
