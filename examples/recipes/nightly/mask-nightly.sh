#!/usr/bin/env bash
# Masks and verifies each file of INBOX that is not in OUTBOX yet. A failed file does not stop the others.
set -euo pipefail
shopt -s nullglob

if (($# != 4)); then
  echo "usage: $0 FORMAT KEY_FILE INBOX OUTBOX" >&2
  exit 2
fi
options=(-q --format "$1" --key-file "$2")
inbox=$3
outbox=$4

# A wrong format file, key or folder stops the job once, even on a night with no files.
maskfile check "${options[@]}"
ls "$inbox/" >/dev/null
mkdir -p "$outbox/reports"

failed=0
for input in "$inbox"/*; do
  name=${input##*/}
  [[ -f $input && $name != *.part && ! -e $outbox/$name ]] || continue
  if ! maskfile "${options[@]}" --verify --report "$outbox/reports/$name.json" "$input" "$outbox/$name"; then
    echo "$0: $name was not published" >&2
    failed=1
  fi
done
exit "$failed"
