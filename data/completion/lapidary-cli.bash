# shellcheck shell=bash
# Completion for lapidary-cli. Commands and options come from its --help, so they cannot go stale.

_lapidary_cli() {
  local program=$1 current=$2 previous=$3 words

  if ((COMP_CWORD == 1)); then
    words="--help --version $("$program" --help | sed -n 's/^  \([[:lower:]]\{1,\}\)  .*/\1/p')"
  elif [[ $previous == --target ]]; then
    words='databricks bigquery duckdb'
  elif [[ $previous == --average ]]; then
    words='ignore-nulls'
  elif [[ $current == -* ]]; then
    words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o -e ' --[[:lower:]-]*')
  else
    return 0 # Bash goes on to offer files.
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _lapidary_cli lapidary-cli
