#!/usr/bin/env bash
# Installs Excerpta into a new environment outside the checkout, and uses it there.
#
#   scripts/check_package.sh                      from a wheel built here
#   scripts/check_package.sh "git+file://$PWD"    from a URL (what is committed)
#
# It uses uv if that is on PATH, else pip. PYTHON names the interpreter.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset PYTHONPATH

if command -v uv >/dev/null; then
  "${PYTHON:-python3}" -m venv --without-pip "$work/env"
  build=(uv build --quiet --wheel --python "$work/env/bin/python" --out-dir)
  install=(uv pip install --quiet --python "$work/env/bin/python")
else
  "${PYTHON:-python3}" -m venv "$work/env"
  build=("$work/env/bin/pip" wheel --quiet --no-deps --wheel-dir)
  install=("$work/env/bin/pip" install --quiet --no-compile)
fi

if (($#)); then
  "${install[@]}" "$1"
  expected=(git ls-tree -r --name-only HEAD)
else
  "${build[@]}" "$work/dist" "$root"
  "${install[@]}" "$work"/dist/excerpta-*.whl
  expected=(git ls-files)
fi
(cd "$root/src/excerpta" && "${expected[@]}") >"$work/expected.txt"

cp -R "$root/examples" "$work"
cd "$work"
PATH="$work/env/bin:$PATH"

fail() {
  echo "check_package: $*" >&2
  exit 1
}

# says TEXT COMMAND...: the command succeeds and prints the text.
says() {
  local output
  output=$("${@:2}") || fail "'${*:2}' failed."
  [[ $output == *"$1"* ]] || fail "'${*:2}' did not print '$1', but: $output"
}

python - <<'PYTHON'
import sys
from importlib.util import find_spec
from pathlib import Path

import excerpta

package = Path(excerpta.__file__).resolve().parent
if not package.is_relative_to(Path("env").resolve()):
    sys.exit(f"check_package: excerpta was imported from {package}.")

# Every tracked file, and by name the data that a build or an ignore rule most easily loses.
expected = Path("expected.txt").read_text().splitlines() + [
    "py.typed",
    "scoring/cascade/roles.toml",
    "selection/context/pronouns.json",
    "server/static/index.html",
    "server/static/js/main.js",
    "topic_sets/court-opinion.toml",
]
if missing := [name for name in expected if not (package / name).is_file()]:
    sys.exit(f"check_package: the package lacks {', '.join(missing)}.")

extras = "torch transformers ray fastapi starlette uvicorn langchain_core llama_index".split()
if present := [name for name in extras if find_spec(name)]:
    sys.exit(f"check_package: the base install brings {', '.join(present)}.")
PYTHON

says '"ruling":' excerpta summarize examples/opinion.txt --topics court-opinion --format jsonl
says 'engineers-report.md' excerpta ask "Why did the harbour wall collapse?" examples/harbour
says '"role": "context"' excerpta summarize examples/context/allotments.txt \
  -t "resignation: who stepped down" --sentences 1 --format jsonl
says '<style' excerpta summarize examples/lease.md -t rent --format html
# A command that needs an extra imports cleanly without it.
says 'Usage' excerpta serve --help

echo "check_package: ${1:-the wheel} installs and works."
