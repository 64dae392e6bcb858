"""How pip builds the package (PEP 517): CMake makes it, and this packs it.

It needs only the standard library, so it works in any virtual environment, isolated or not, with no package index.
"""

import base64
import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ("CMakeLists.txt", "README.md", "pyproject.toml", "cmake", "docs", "engine", "examples", "python", "scripts",
           "sim", "strategies")
VERSION = re.findall(r"project\(lifesim VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
NAME = f"lifesim-{VERSION}"


def metadata() -> bytes:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = ["Metadata-Version: 2.1", f"Name: {project['name']}", f"Version: {VERSION}",
             f"Summary: {project['description']}", f"Requires-Python: {project['requires-python']}",
             "Description-Content-Type: text/markdown"]
    for extra, needs in project["optional-dependencies"].items():
        lines += [f"Provides-Extra: {extra}", *(f'Requires-Dist: {need}; extra == "{extra}"' for need in needs)]
    return "\n".join([*lines, "", ""]).encode() + Path(ROOT, project["readme"]).read_bytes()


def wheel_tag() -> str:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    return f"{python}-{python}{sys.abiflags}-{re.sub('[-.]', '_', sysconfig.get_platform())}"


def needed_packages() -> str:
    lists = re.findall(r"^(?:build|python)_packages=\((.*?)\)", (ROOT / "scripts/setup.sh").read_text(), re.M | re.S)
    return " ".join(" ".join(lists).split())


def compile_package(folder: Path) -> dict[str, bytes]:
    generator = ["-G", "Ninja"] if shutil.which("ninja") else []
    settings = ["-DLIFESIM_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}", "-DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON",
                "-DCMAKE_MODULE_LINKER_FLAGS_RELEASE=-s"]
    try:
        subprocess.run(["cmake", "-S", str(ROOT), "-B", str(folder), *generator, *settings], check=True)
    except (FileNotFoundError, subprocess.CalledProcessError):
        sys.exit(f"lifesim needs a compiler, CMake and some libraries. On Debian: apt-get install {needed_packages()}")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    subprocess.run(["cmake", "--build", str(folder), "--target", "lifesim_python", "--parallel", jobs], check=True)
    return {f"lifesim/{path.name}": path.read_bytes() for path in sorted((folder / "python/lifesim").iterdir())}


def record_of(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: object = None) -> str:
    folder = Path(metadata_directory, f"{NAME}.dist-info")
    folder.mkdir()
    (folder / "METADATA").write_bytes(metadata())
    return folder.name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    with tempfile.TemporaryDirectory(prefix="lifesim-build-") as folder:
        files = compile_package(Path(folder))
    info, tag = f"{NAME}.dist-info", wheel_tag()
    files[f"{info}/METADATA"] = metadata()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: lifesim\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    files[f"{info}/RECORD"] = ("".join(map(record_of, files, files.values())) + f"{info}/RECORD,,\n").encode()
    path = Path(wheel_directory, f"{NAME}-{tag}.whl")
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return path.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    path = Path(sdist_directory, f"{NAME}.tar.gz")
    with tarfile.open(path, "w:gz") as archive, tempfile.TemporaryDirectory() as folder:
        Path(folder, "PKG-INFO").write_bytes(metadata())
        for source in (Path(folder, "PKG-INFO"), *(ROOT / name for name in SOURCES)):
            archive.add(source, f"{NAME}/{source.name}", filter=lambda it: None if "__pycache__" in it.name else it)
    return path.name
