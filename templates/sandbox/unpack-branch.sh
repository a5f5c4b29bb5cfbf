# Gives each of the branches $2... in the git directory $1 a file of its own, if git has packed its ref.
# The sandbox makes that file read-only. For a missing one it would put an empty file, which breaks the branch.
common=$1
shift
for branch; do
  ref="$common/refs/heads/$branch"
  [ -e "$ref" ] && continue
  # Git's own lock keeps the branch from moving meanwhile.
  if mkdir -p "${ref%/*}" && (set -C; : > "$ref.lock"); then
    [ -e "$ref" ] || git --git-dir="$common" rev-parse --verify --quiet "refs/heads/$branch" > "$ref.lock"
    if [ -s "$ref.lock" ]; then mv "$ref.lock" "$ref"; else rm "$ref.lock"; fi
  fi
  [ -e "$ref" ] && continue
  echo "The sandbox cannot protect the branch $branch, which is locked or deleted. Try once more." >&2
  exit 2
done
