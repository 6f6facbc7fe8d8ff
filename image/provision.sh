#!/bin/sh
# Makes Debian 12 a machine for measuring: Railgauge, Rubies, mallocs and PostgreSQL.
# Usage, as root: provision.sh RAILGAUGE_GEM MICROMAMBA
set -eu

[ $# -eq 2 ] || { echo "usage: $0 RAILGAUGE_GEM MICROMAMBA" >&2; exit 2; }
gem_file=$1
micromamba=$2

# Debian keeps only its latest revision of a package, and its latest minor release of PostgreSQL, so those parts are open.
PACKAGES="ruby=1:3.1 libjemalloc2=5.3.0-* libtcmalloc-minimal4=2.10-* libmimalloc2.0=2.0.9+* postgresql-15=15.* redis-server=5:7.0.*"
TOOLS="ruby-dev ruby-bundler build-essential pkg-config git ca-certificates libyaml-dev libpq-dev util-linux"
RUBIES="3.3.6 3.4.8 4.0.6"
GEMS="bcrypt_pbkdf:1.1.2 builder:3.3.0 csv:3.3.7 ed25519:1.4.0 htmlentities:4.4.2 llhttp:0.6.2 net-ssh:7.3.10 net-scp:4.2.1 net-sftp:4.1.1 prism:2.1.0 sshkit:1.25.1 ruby-progressbar:1.13.0 thor:1.5.0 unicode-display_width:3.3.0 vega:0.4.0"

export DEBIAN_FRONTEND=noninteractive LANG=C.UTF-8
set -f

apt-get update -qq
# shellcheck disable=SC2086
apt-get install -y -qq --no-install-recommends $PACKAGES $TOOLS

# Upgrades in the background would disturb a run, and change what it measures.
mkdir -p /etc/systemd/system
for timer in apt-daily.timer apt-daily-upgrade.timer; do
  ln -sf /dev/null "/etc/systemd/system/$timer"
done

# Railgauge looks for Rubies in /opt/rubies.
export MAMBA_ROOT_PREFIX=/opt/micromamba
for version in $RUBIES; do
  [ -x "/opt/rubies/$version/bin/ruby" ] || "$micromamba" create -q -y -p "/opt/rubies/$version" -c conda-forge "ruby=$version"
done
rm -rf "$MAMBA_ROOT_PREFIX"

# shellcheck disable=SC2086
gem install --no-document --conservative $GEMS
gem install --no-document --conservative "$gem_file"

{
  dpkg-query -W
  gem list
  railgauge rubies
} > /etc/railgauge-image
railgauge version
