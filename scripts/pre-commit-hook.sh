#!/bin/sh
# pre-commit runs this from its own clone of keyfit, one for each revision. The first run builds the binary there.
set -eu
clone=$(cd "$(dirname "$0")/.." && pwd)

if [ ! -x "$clone/target/hook/bin/keyfit" ]; then
  command -v cargo >/dev/null || { echo "keyfit: install Rust from https://rustup.rs to build this hook" >&2; exit 2; }
  # From the clone, so that the checked repository's own Cargo and rustup settings play no part.
  (cd "$clone" && cargo install --quiet --locked --path crates/keyfit-cli --root target/hook)
fi

exec "$clone/target/hook/bin/keyfit" "$@"
