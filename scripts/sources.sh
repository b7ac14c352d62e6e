# shellcheck shell=bash
# Downloads the sources of libraries/list.txt from Debian, with its patches. Sourced by ./dev.

# The source archive has them already.
library_sources=${cache:?}/sources
if [[ -d ${root:?}/libraries/sources ]]; then library_sources=$root/libraries/sources; fi

# apt_uri LABEL
apt_uri() {
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format '$(REPO_URI)' "Label: $1" | sed -n 1p
}

# Sets `mirror` and `security_mirror`. Ubuntu's apt uses neither, but a package of it has Debian's address.
find_mirrors() {
    mirror=${COIR_DEBIAN_MIRROR:-} security_mirror=''
    if [[ -z $mirror ]] && grep -qsx 'ID=debian' /etc/os-release; then
        [[ -n $(apt_uri Debian) ]] || apt_update
        mirror=$(apt_uri Debian) security_mirror=$(apt_uri Debian-Security)
    elif [[ -z $mirror ]]; then
        install_missing python-apt-common
        mirror=$(sed -n 's|^BaseURI: \(.*/debian\)/*$|\1|p;T;q' /usr/share/python-apt/templates/Debian.info)
    fi
    [[ -n $mirror ]] || fail "apt knows no Debian mirror to download from. Set COIR_DEBIAN_MIRROR to the address of one"
    : "${security_mirror:=${mirror%/}-security}"
}

# apt_from TYPE SUITE[+security] ARGUMENTS... runs apt-get on that suite alone. Apt checks every signature. It keeps a list
# of its own, so the system's is untouched.
apt_from() (
    local type=$1 suite=${2%+security} state=$cache/apt/$1-$2 mirror security_mirror
    local apt=(apt-get -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Status=/dev/null
        -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o Acquire::Retries=3 -o Acquire::Languages=none)
    mkdir -p "$state/lists/partial"
    exec 8>"$state/lock"
    flock 8
    if [[ -z $(find "$state" -name updated -mmin -10) ]]; then
        find_mirrors
        local line="$type [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]"
        {
            [[ $suite == "$2" ]] || echo "$line $security_mirror $suite-security main"
            echo "$line $mirror $suite main"
        } >"$state/sources.list"
        quietly "${apt[@]}" update || return
        touch "$state/updated"
    fi
    quietly "${apt[@]}" "${@:3}"
)

# download_source PACKAGE/SUITE unpacks a source package as ./source, and sets `debian_version`.
download_source() {
    if ! apt_from deb-src "${1#*/}+security" source --download-only "${1%/*}"; then
        say "the newest ${1%/*} could not be downloaded, so this takes the one of Debian's last point release"
        rm -f ./*.dsc
        apt_from deb-src "${1#*/}" source --download-only "${1%/*}"
    fi
    quietly dpkg-source --no-check --extract ./*.dsc source
    debian_version=$(sed -n 's/^Version: //p;T;q' ./*.dsc)
}

# The font's source is not a font file, so this takes Debian's build of it.
download_font() {
    apt_from deb "${1#*/}" download "${1%/*}"
    dpkg-deb --extract ./*.deb package
    mkdir source
    cp package/usr/share/{fonts/truetype/dejavu/*.ttf,doc/*/copyright} source
    debian_version=$(dpkg-deb --field ./*.deb Version)
}

# download_library NAME VERSION PACKAGE LICENCES PATHS fills $stage for build_once.
download_library() {
    local debian_version licences
    need download
    say "downloading $1 into $library_sources"
    if [[ $1 == font ]]; then download_font "$3"; else download_source "$3"; fi
    [[ ${debian_version#*:} == "$2"[!0-9]* ]] || fail "libraries/list.txt has $1 $2, but Debian now has $debian_version"

    cd source || exit
    # shellcheck disable=SC2086 # the paths are patterns
    cp -RL --parents $5 "${stage:?}"
    IFS=, read -ra licences <<<"$4"
    mkdir "$stage/licence"
    cat "${licences[@]}" >"$stage/licence/$1.txt"
    echo "${3%/*} $debian_version" >"$stage/debian-version"
}

need_sources() {
    [[ $library_sources != "$root"/* ]] || return 0
    has_apt || fail "a checkout downloads its libraries with apt. On this system, build from Coir's source archive"
    local name version package licences paths
    while read -r -u 3 name version package licences paths; do
        build_once "$library_sources/$name" "$version $package $licences $paths" \
            download_library "$name" "$version" "$package" "$licences" "$paths"
    done 3< <(grep '^[a-z]' "$root/libraries/list.txt")
}
