# Sourced by the other scripts: enters the checkout and puts its own tools first on PATH.
cd "$(dirname "${BASH_SOURCE[0]}")/.."
toolchain="$PWD/.toolchain"
export PATH="$toolchain/bin:$PATH"
export TURBO_TELEMETRY_DISABLED=1 TURBO_NO_UPDATE_NOTIFIER=1
