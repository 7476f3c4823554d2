# shellcheck shell=bash
# Sourced: apt with this machine's sources and a state of its own, so that fetching needs no root and changes
# nothing on the machine.

# private_apt FOLDER ARCHITECTURE ARGUMENT...
private_apt() {
  local folder=$1
  local options=(-qq -o "APT::Architecture=$2" -o "APT::Architectures=$2" -o "Dir::State=$folder"
    -o "Dir::State::status=$folder/status" -o "Dir::Cache=$folder" -o "Dir::Etc::sourceparts=$folder/sources"
    -o "Dir::Etc::sourcelist=/dev/null" -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=true)
  if [[ ! -f $folder/updated ]]; then
    mkdir -p "$folder"/{lists,archives}/partial "$folder/sources"
    : >"$folder/status"
    # shellcheck disable=SC2016 # the names in $() are apt's
    apt-get indextargets --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' "Origin: Debian" "Component: main" |
      sort -u | sed 's/.*/deb &\ndeb-src &/' >"$folder/sources/debian.list"
    [[ -s $folder/sources/debian.list ]] || fail "apt knows no Debian source; run apt-get update first"
    apt-get "${options[@]}" update >&2
    touch "$folder/updated"
  fi
  apt-get "${options[@]}" "${@:3}"
}
