#!/bin/bash
# scripts/need on other systems. Stand-ins play dpkg and apt, so nothing is installed.
set -euo pipefail

need=$(realpath "$(dirname "$0")/../../scripts/need")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir bin
export PATH=$work/bin:$PATH CYCLET_OS_RELEASE=$work/os-release
unset CYCLET_NO_INSTALL

# stand_in COMMAND, with its script as input.
stand_in() {
    { echo '#!/bin/bash' && cat; } >"bin/$1"
    chmod +x "bin/$1"
}

stand_in sudo <<<'exec "$@"'
stand_in dpkg-query <<<'sed "s/.*/<& installed>/" installed'
stand_in apt-get <<'END'
[[ $* != *' install '* ]] || { all=$* && xargs -n 1 <<<"${all##* -- }" >>installed; }
END
# As on Ubuntu, where other packages still name chromium.
stand_in apt-cache <<'END'
case ${*: -1} in
jq | chromium-browser | linux-tools-generic) version=1.0-1 ;;
chromium) version='(none)' ;;
*) exit ;;
esac
printf '%s:\n  Installed: (none)\n  Candidate: %s\n  Version table:\n' "${*: -1}" "$version"
END

# expect SENTENCE OS-RELEASE STATUS INSTALLED MESSAGE PACKAGE...
expect() {
    local status=0
    printf '%b\n' "$2" >os-release
    "$need" "${@:6}" 2>err || status=$?
    if [[ $status != "$3" || $(xargs <installed) != "$4" || ! $(<err) =~ $5 ]]; then
        echo "FAILED: $1 (status $status; installed: $(xargs <installed))"
        cat err
        exit 1
    fi
    echo "ok: $1"
}

ubuntu='ID=ubuntu\nID_LIKE=debian'
for system in ID=debian "$ubuntu" 'ID=linuxmint\nID_LIKE="ubuntu debian"' 'ID=elementary\nID_LIKE=ubuntu'; do
    : >installed
    expect "it installs on ${system%%\\*}" "$system" 0 jq 'installing jq' jq
done

: >installed
expect "another system is told what it lacks" 'ID=fedora\nNAME="not debian"' 1 '' 'not Debian.*: jq$' jq
expect "Ubuntu's names stand in" "$ubuntu" 0 'chromium-browser linux-tools-generic' '' chromium linux-perf
expect "and then count as installed" "$ubuntu" 0 'chromium-browser linux-tools-generic' '^$' chromium linux-perf
: >installed
expect "what apt lacks is named, and the rest is installed" "$ubuntu" 1 jq 'not offer.*: absent$' absent jq
