# Completion for hyarc.

_hyarc() {
  local cur prev words cword
  _init_completion || return
  if [[ $cur == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W '--help --version' -- "$cur")
    return
  fi
  _filedir '@(hyarc|m|mdl|slx)'
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$(hyarc-cli list 2>/dev/null | cut -d ' ' -f 1)" -- "$cur")
}

complete -F _hyarc hyarc
