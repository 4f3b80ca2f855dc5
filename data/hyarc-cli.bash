# Completion for hyarc-cli. The options and the bundled models come from the program itself.

_hyarc_cli_words() {
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$1" -- "$cur")
}

_hyarc_cli() {
  local cur prev words cword split
  _init_completion -s || return
  local program=${words[0]} command=${words[1]}

  if ((cword == 1)); then
    _hyarc_cli_words 'run arc check sweep orbit handout list --help --version'
    return
  fi

  local help
  help=$(LC_ALL=C "$program" "$command" --help 2>/dev/null)
  case $prev in
    --csv | --jumps-csv | --branch-csv) _filedir csv; return ;;
    --figure) _filedir '@(png|svg|pdf|tex)'; return ;;
    --movie) _filedir '@(gif|pdf|mp4)'; return ;;
    --pdf) _filedir pdf; return ;;
    --mat) _filedir mat; return ;;
    --priority) _hyarc_cli_words 'jump flow random'; return ;;
    --blocks) _hyarc_cli_words 'first random'; return ;;
    --normcontrol) _hyarc_cli_words 'on off'; return ;;
    --method)
      _hyarc_cli_words 'auto rk2 rk4 rkf45 rkck rk8pd taylor rk4imp bsimp msadams msbdf radau'
      _hyarc_cli_words 'ode45 ode23 ode113 ode15s ode23s ode23t ode23tb ode78 ode89'
      return ;;
    --plot)
      if [[ $cur == *=* ]]; then
        cur=${cur#*=}
        _filedir '@(png|svg|pdf|tex)'
      else
        _hyarc_cli_words "$(sed -n '/^Kinds of plot/{n;s/,/=/g;s/$/=/;p}' <<<"$help")"
        compopt -o nospace 2>/dev/null
      fi
      return ;;
    --*) [[ $help == *" $prev="* ]] && return ;;
  esac

  if [[ $cur == -* ]]; then
    _hyarc_cli_words "$(sed -n 's/^ *\(-h, \)\{0,1\}\(--[a-z0-9-]*\).*/\2/p' <<<"$help")"
  elif [[ $command == arc ]]; then
    _filedir '@(csv|tsv|txt|dat)'
  elif [[ $command != list ]]; then
    _filedir '@(hyarc|m|mdl|slx)'
    _hyarc_cli_words "$("$program" list 2>/dev/null | cut -d ' ' -f 1)"
  fi
}

complete -F _hyarc_cli hyarc-cli
