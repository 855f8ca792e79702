#!/usr/bin/env bash
# Uses every command and flag as the manual of carom 0.1 shows them. It changes only for a deliberate
# break, by the upgrade step that CHANGELOG.md gives.
# Usage, in an empty folder and with a display: commands.sh PROGRAM
set -euo pipefail
program=$1
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR

carom() { "$program" "$@"; }
says() { [[ $(carom "${@:2}") == *"$1"* ]]; }
exits() {
  local status=0
  "${@:2}" || status=$?
  ((status == $1))
}

says "carom " --version
says export --help
says --warmup run --help
says discs presets
carom presets gas >gas.toml
few=(--set fill.count=20 --set box.size=6 --threads 1)

says '"time":1.5,' run gas.toml "${few[@]}" --warmup 0.5 --time 1 --every 0.5 --json --log log.csv \
  --out a.xyz --out a.extxyz --out a.dump --out a.lammpstrj --out a.csv --out a.tsv \
  --out a.xyz.gz --out a.data --out a.toml
(($(wc -l <log.csv) == 4))
for file in a.xyz a.extxyz a.dump a.lammpstrj a.csv a.tsv a.xyz.gz; do
  says '"frames":3,"spheres":[20,20,20]' info "$file" --json
done
says lammps-data info a.data
says '"first_step":0,"last_step":2,"missing":[]' info a.dump --threads 1 --json
says '"time":1.0,' run a.dump --frame -2 --time 0 --json
says '"spheres":20,' run a.toml --time 0 --json

carom convert a.dump b.xyz --frame 1 --set import.radius_scale=0.5 --threads 1
says '"spheres":[20]' info b.xyz --json
printf '1;2;3,125\n' >bare.txt
says '"columns":["z","y","x"]' info bare.txt --set "import.header=z y x" --set import.decimal=, --json

carom export a.dump job --time 0.1 --frame 0 --set physics.restitution=0.9 --threads 1
grep -q trajectory.dump job/in.lammps
says '"spheres":[20]' info job/spheres.data --json

carom render a.dump --frame 0 --time 0.1 --size 64x48 --set view.color=mass --threads 1 --out a.png
carom render gas "${few[@]}" --time 0.5 --fps 4 --turntable --size 64x48 --out a.mp4
carom render a.dump --size 64x48 --out a.gif
grep -qa PNG a.png
grep -qa ftyp a.mp4
grep -qa GIF89a a.gif

exits 1 carom run nowhere.toml --time 1
exits 2 carom run gas

# Opens the window, and ends it once its title names the scene.
shows() {
  "$program" "${@:2}" &
  local viewer=$!
  timeout 100 xdotool search --sync --all --pid "$viewer" --name "$1.*carom$" >/dev/null || true
  kill -INT "$viewer"
  exits 130 wait "$viewer"
}
shows .
shows Mine gas "${few[@]}" --set title=Mine
shows Mine view a.dump --frame 1 --paused --size 640x480 --set title=Mine --threads 1 --out seen.toml
says '"time":1.0,"spheres":20,' run seen.toml --time 0 --json

says '"time":1.0,' run gas "${few[@]}" --time 1 --json --out a.carom --contacts contacts.csv \
  --checkpoint run.carom --checkpoint-every 60
grep -q '^id,other,x,y,z,nx,ny,nz,overlap,fx,fy,fz' contacts.csv
says '"time":1.0,' resume run.carom --threads 1 --json
says '"time":2.0,' run a.carom --time 1 --json
