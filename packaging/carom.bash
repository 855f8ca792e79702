# shellcheck shell=bash
# Completion for carom. It asks the program, so it knows every command, flag and preset.

_carom_complete() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 command=view commands help words
  commands=$("$program" --help 2>/dev/null | sed -nE 's/^  ([a-z]+).*/\1/p')
  if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
    command=${COMP_WORDS[1]}
  fi
  help=$("$program" "$command" --help 2>/dev/null)

  COMPREPLY=()
  if [[ $word == -* ]]; then
    words=$(sed -nE 's/^  (-[a-z], ?)?(--[a-z-]+).*/\2/p' <<<"$help")
    ((COMP_CWORD > 1)) || words+=" --version"
  elif [[ $previous == --* && $help == *$'\n'"  $previous "[!\ ]* ]]; then
    # A flag's value: a file, or nothing that could be guessed.
    [[ $help != *$'\n'"  $previous FILE"* ]] || mapfile -t COMPREPLY < <(compgen -f -- "$word")
    return 0
  else
    ((COMP_CWORD > 1)) || words=$commands
    [[ $command == info || $command == resume ]] || words+=" $("$program" presets 2>/dev/null | cut -d ' ' -f 1)"
    [[ $command == presets ]] || mapfile -t COMPREPLY < <(compgen -f -- "$word")
  fi
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o filenames -F _carom_complete carom
