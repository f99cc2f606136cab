#!/bin/sh
# Installs, upgrades or removes Setpoint. Each release gets a folder of its own, and one link chooses among them.
set -eu
unset CDPATH

usage() {
  cat <<'END'
Usage: install.sh [--prefix DIR] [--ref NAME] [--temporal] [SOURCE]
       install.sh [--prefix DIR] --uninstall

SOURCE is a release archive (.tar.gz or .zip; a file or a URL), a git URL, or a folder that holds
a clone or an unpacked archive. Default: the folder of this script.

  --prefix DIR   Install DIR/bin/setpoint and DIR/share/setpoint. Default: ~/.local.
  --ref NAME     The branch or tag of a git URL or a clone. Its last commit is built.
  --temporal     Add the module for workers: built, or from the -temporal.tar.gz beside the archive.
                 An upgrade keeps it, unless you give --no-temporal.
  --uninstall    Remove Setpoint from DIR. Runs, branches and settings stay.
END
}

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit 2
}

need() {
  command -v "$1" >/dev/null || fail "$1 was not found. Install it, then try again."
}

prefix=${HOME:+$HOME/.local} ref='' source='' temporal='' uninstall=false
while [ $# -gt 0 ]; do
  case $1 in
    --prefix=* | --ref=*) option=${1%%=*} value=${1#*=} && shift && set -- "$option" "$value" "$@" && continue ;;
    --prefix | --ref)
      [ -n "${2-}" ] || fail "$1 needs a value. See install.sh --help."
      if [ "$1" = --prefix ]; then prefix=$2; else ref=$2; fi
      shift
      ;;
    --temporal) temporal=true ;;
    --no-temporal) temporal=false ;;
    --uninstall) uninstall=true ;;
    -h | --help) usage && exit ;;
    -* | '') fail "there is no option \"$1\". See install.sh --help." ;;
    *)
      [ -z "$source" ] || fail "give one source, not both \"$source\" and \"$1\". Put a path with spaces in quotes."
      source=$1
      ;;
  esac
  shift
done

# shellcheck disable=SC2088 # No shell expands the tilde of --prefix=~/tools.
case $prefix in
  '') fail "HOME is not set. Name a folder with --prefix." ;;
  /*) ;;
  '~' | '~/'*) prefix=$HOME${prefix#?} ;;
  *) prefix=$PWD/$prefix ;;
esac
case $prefix/ in
  *:*) fail "neither PATH nor Java can take a folder with a colon in its name. Choose another --prefix." ;;
  *!/*) fail "Java can't load from a folder whose name ends in \"!\". Choose another --prefix." ;;
esac
prefix=${prefix%/}
link=$prefix/bin/setpoint
releases=$prefix/share/setpoint
mark=$releases/.made-by-install-sh

# The name of the release in use, if the link is this script's.
current=
case $(readlink "$link" || true) in
  */share/setpoint/release.??????/bin/setpoint) current=$(basename "$(dirname "$(dirname "$(readlink "$link")")")") ;;
esac

if $uninstall; then
  [ -f "$mark" ] || fail "nothing of this script's is installed in $prefix. If it is elsewhere, name that with --prefix."
  [ -w "$releases" ] || fail "$releases is read-only. Run this as the user who installed it."
  [ -z "$current" ] || rm -f "$link"
  rm -rf "$releases"/release.?????? "$releases"/work.?????? "$mark"
  rmdir "$releases" 2>/dev/null || echo "$releases holds files that are not Setpoint's, and stays."
  echo "Removed Setpoint from $prefix. Runs, branches and settings stay."
  exit
fi

if [ -z "$current" ] && { [ -e "$link" ] || [ -L "$link" ]; }; then
  fail "$link was not made by this script, and was left alone. Move it away, or choose another --prefix."
fi
if [ ! -f "$mark" ] && [ -n "$(ls -A "$releases" 2>/dev/null)" ]; then
  fail "$releases was not made by this script, and was left alone. Move it away, or choose another --prefix."
fi
[ -z "$current" ] || [ ! -d "$releases/$current/lib/temporal" ] || temporal=${temporal:-true}
need git
export JAVA_HOME="${SETPOINT_JAVA_HOME:-${JAVA_HOME-}}"
command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java" >/dev/null ||
  fail "Java was not found. Install a JDK, version 25 or later, and name it in SETPOINT_JAVA_HOME or JAVA_HOME."
if [ -z "$source" ]; then
  source=$(dirname "$0")
  [ -f "$source/install.sh" ] || fail "name a release archive or a git URL. See install.sh --help."
fi

# Whatever the installing user's mask, everyone who can reach the prefix can run it.
umask 022
if ! mkdir -p "$prefix/bin" "$releases" || [ ! -w "$prefix/bin" ] || [ ! -w "$releases" ]; then
  fail "can't write in $prefix. Choose another --prefix, or run this as a user who can."
fi
[ -f "$mark" ] || touch "$mark"
work=$(mktemp -d "$releases/work.XXXXXX")
release=$releases/release.${work##*.}
pending=$link.${work##*.}

tidy() {
  rm -rf "$work" "$pending"
  [ "$(readlink "$link")" != "$release/bin/setpoint" ] || return 0
  rm -rf "$release"
  if [ -n "$current" ]; then
    echo "install.sh: the installed Setpoint was left as it was." >&2
  elif [ "$(ls -A "$releases")" = "${mark##*/}" ]; then
    rm "$mark" && rmdir "$releases"
  fi
}
trap tidy EXIT
trap 'exit 130' HUP INT PIPE TERM

# unpack ARCHIVE [ADVICE] leaves the one folder that a file or a URL holds in $tree.
unpack() {
  file=$1
  case $1 in
    http://* | https://* | file://*)
      need curl
      file=$work/${1##*/}
      curl -fsSL -o "$file" "$1" || fail "can't download $1.${2-}"
      ;;
  esac
  [ -f "$file" ] || fail "there is no file $1.${2-}"
  into=$(mktemp -d "$work/unpacked.XXXXXX")
  case $file in
    *.zip) need unzip && unzip -q "$file" -d "$into" </dev/null ;;
    *) tar -xzof - -C "$into" <"$file" ;;
  esac || fail "$1 is damaged, or the disk is full. Get it again, or make room."
  set -- "$into"/*
  tree=$1
}

clone() {
  git -c advice.detachedHead=false clone --quiet --no-local --depth 1 ${ref:+"--branch=$ref"} -- "$source" "$tree" ||
    fail "git can't clone $source${ref:+ at $ref}. Give a git URL, or a .tar.gz or .zip archive."
  ref=
}

tree=$work/tree
case $source in
  *.tar.gz | *.tgz | *.zip) unpack "$source" ;;
  *)
    if [ -e "$source/.git" ] || [ ! -f "$source/install.sh" ]; then
      clone
    else
      case $(cd -P "$releases" && pwd)/ in
        "$(cd -P "$source" && pwd)"/*) fail "$source can't be copied into itself. Choose a --prefix outside it." ;;
      esac
      source=$(cd "$source" && pwd)
      cp -R "$source/." "$tree"
    fi
    ;;
esac
[ -z "$ref" ] || fail "--ref is for a git URL or a clone, which $source is not."

module=
if [ -f "$tree/src/release/archive.xml" ]; then
  echo "Building Setpoint. The first time, this downloads Maven and its libraries."
  rm -rf "$tree/target"
  (cd "$tree" && sh ./mvnw -B -q -Dquick -Dmaven.test.skip=true package) >&2 </dev/null ||
    fail "the build failed. It needs the network the first time, and a JDK, version 25 or later, which SETPOINT_JAVA_HOME chooses."
  if [ "$temporal" = true ]; then
    sh "$tree/temporal/build" || fail "the Temporal module could not be built. To go without it, give --no-temporal."
    module=$tree/target/temporal
  fi
  set -- "$tree"/target/setpoint-*.tar.gz
  unpack "$1"
fi
if [ ! -f "$tree/bin/setpoint" ] || [ ! -f "$tree/lib/setpoint.jar" ]; then
  fail "$source holds neither a release of Setpoint nor its source."
fi

chmod 755 "$tree" "$tree/bin/setpoint"
mv "$tree" "$release"
if [ "$temporal" = false ]; then
  rm -rf "$release/lib/temporal"
elif [ "$temporal" = true ] && [ ! -d "$release/lib/temporal" ]; then
  if [ -z "$module" ]; then
    unpack "$(printf '%s\n' "$source" | sed -E 's/\.(tar\.gz|tgz|zip)$//')-temporal.tar.gz" \
      " It holds the Temporal module; to go without that, give --no-temporal."
    module=$tree
  fi
  [ -f "$module/setpoint-temporal.jar" ] || fail "the archive beside $source does not hold the Temporal module."
  mv "$module" "$release/lib/temporal"
fi
version=$("$release/bin/setpoint" --version </dev/null) || fail "the Setpoint in $source does not start."
ln -s "$release/bin/setpoint" "$pending"
mv -f "$pending" "$link"

# The release before this one stays, for the runs and servers that are still using it.
for old in "$releases"/release.??????; do
  case ${old##*/} in "${release##*/}" | "$current") ;; *) rm -rf "$old" ;; esac
done

printf 'Installed %s as %s.\n' "$version" "$link"
found=$(command -v setpoint || true)
# shellcheck disable=SC3013
if [ -z "$found" ]; then
  # shellcheck disable=SC2016
  printf 'That is not on your PATH. Run this, and add it to your shell'\''s profile:\n  export PATH="%s:$PATH"\n' \
    "$(printf '%s\n' "$prefix/bin" | sed 's/["$`\\]/\\&/g')"
elif [ ! "$found" -ef "$link" ]; then
  printf 'But %s comes first on your PATH.\n' "$found"
fi
[ -z "$current" ] || echo "If you added it to an agent, run \`setpoint install AGENT\` again to refresh the skills."
