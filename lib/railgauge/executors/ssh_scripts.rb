# frozen_string_literal: true

module Railgauge
  module Executors
    # Every line of shell that a host runs. They are fixed, and names and paths come in as arguments. `$1` is the run's
    # folder there, except where noted. A lock on a file in it tells whether the worker is alive.
    module SshScripts
      # `$2` begins the names of the files that have withdrawn workloads from an earlier worker.
      PREPARE = 'umask 077; mkdir -p "$1/results" && rm -f "$1/results/${2:?}"* && ' \
        'if [ -e "$1/unpacked" ]; then echo unpacked; fi' #: String

      # In these two, `$1` is a file.
      WRITE = 'umask 077; cat > "$1"' #: String
      READ = 'cat "$1"' #: String

      UNPACK = 'cd "$1" && tar -xzof parcel.tar.gz && rm parcel.tar.gz && touch unpacked' #: String

      # Takes the lock before it returns, and leaves HOLD running. After the folder come HOLD, the name of the worker's
      # results, WORK, the host's name and the worker's program.
      START = 'cd "$1" && shift && exec 9> lock && flock -n 9 && ' \
        '{ nohup setsid sh -c "$@" < /dev/null > "results/$2.log" 2>&1 & }' #: String

      # Keeps the lock, which the worker's own children must not inherit. It runs WORK, its `$1`, from the user's own
      # shell as a login gives it, since rbenv and its kin are often set up for interactive shells alone. Variables
      # carry the arguments, because every shell reads those alike.
      #
      # While the order is still there, WORK has not run: a shell that its start-up file replaces with another takes the
      # command only as input, and csh takes neither.
      HOLD = 'export RAILGAUGE_SSH_WORK="$1" RAILGAUGE_SSH_FOLDER="$PWD" RAILGAUGE_SSH_RESULTS="$0" ' \
        'RAILGAUGE_SSH_HOST="$2" RAILGAUGE_SSH_PROGRAM="$3"; ' \
        'work=\'exec /bin/sh -c "$RAILGAUGE_SSH_WORK"\'; ' \
        '"${SHELL:-sh}" -l -i -c "$work" 9>&-; ' \
        'test -e order.json && echo "$work" | "${SHELL:-sh}" -l -i 9>&-; ' \
        'test -e order.json && sh -l -c "$work" 9>&-; ' \
        "rm -f order.json; exit" #: String

      # The order holds the experiment's variables, so it is deleted as soon as it is open. A login over SSH often has
      # no locale, and Bundler then fails on a path beyond ASCII.
      WORK = 'cd "$RAILGAUGE_SSH_FOLDER" && exec < order.json && command -p rm order.json && ' \
        'LANG="${LANG:-C.UTF-8}" exec ruby "$RAILGAUGE_SSH_PROGRAM" "results/$RAILGAUGE_SSH_RESULTS" ' \
        '"$RAILGAUGE_SSH_HOST"' #: String

      # The state comes first, so that an idle worker's files are all there.
      LOOK = 'cd "$1/results" 2> /dev/null || exit 0; flock -n ../lock true || echo busy; find . -type f' #: String

      # `$2` is the ending of the file that stops a worker.
      STOP = 'cd "$1/results" 2> /dev/null || exit 0; for log in *.log; do touch "${log%.log}$2"; done; ' \
        "flock -w 30 ../lock true; exit 0" #: String

      # After the folder come the names of files.
      MARK = 'cd "$1/results" 2> /dev/null || exit 0; shift; touch "$@"' #: String

      REMOVE_RESULTS = 'rm -rf "$1"/results/*' #: String

      REMOVE_FOLDER = 'rm -rf "$1"' #: String
    end
  end
end
