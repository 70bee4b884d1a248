# Sourced by the checks that use agent-budget from outside. It leaves them in an empty temporary folder.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

export NO_COLOR=1 npm_config_audit=false npm_config_fund=false npm_config_prefer_offline=true
export GIT_AUTHOR_NAME=Test GIT_AUTHOR_EMAIL=test@example.com GIT_COMMITTER_NAME=Test GIT_COMMITTER_EMAIL=test@example.com

fail() {
  cat "$work/log" >&2
  echo "FAILED: $1" >&2
  exit 1
}

# exits CODE COMMAND...: runs the command, and shows its output only if it ends with another code.
exits() {
  local wanted=$1 code=0
  shift
  "$@" >"$work/log" 2>&1 || code=$?
  [[ $code == "$wanted" ]] || fail "$* ended with $code, not $wanted"
}

# printed TEXT: the last command's output holds this text.
printed() {
  grep -qF -- "$1" "$work/log" || fail "the output lacks \"$1\""
}
