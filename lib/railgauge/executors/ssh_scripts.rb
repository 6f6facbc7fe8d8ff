# frozen_string_literal: true

module Railgauge
  module Executors
    # Every line of shell that a host runs. They are fixed, and names and paths come in as arguments. `$1` is the run's
    # folder there, except where noted. A lock on a file in it tells whether the worker is alive.
    module SshScripts
      PREPARE = 'umask 077; mkdir -p "$1/results" && if [ -e "$1/unpacked" ]; then echo unpacked; fi' #: String

      UNPACK = 'cd "$1" && tar -xzof parcel.tar.gz && rm parcel.tar.gz && touch unpacked' #: String

      # Takes the lock before it returns, and leaves HOLD running. After the folder come HOLD, the name of the worker's
      # results, WORK, the host's name and the worker's program. The order holds the experiment's variables, so it is
      # deleted as soon as it is open.
      START = 'cd "$1" && shift && exec 9> lock && flock -n 9 && exec 8< order.json && rm order.json && ' \
        '{ nohup setsid sh -c "$@" <&8 8<&- > "results/$2.log" 2>&1 & }' #: String

      # Keeps the lock, which the worker's own children must not inherit. It runs WORK, its `$1`, in a login shell,
      # which finds the user's Ruby.
      HOLD = 'sh -lc "$1" sh "$PWD" "$0" "$2" "$3" 9>&-; exit' #: String

      # A login over SSH often has no locale, and Bundler then fails on a path beyond ASCII.
      WORK = 'cd "$1" && LANG="${LANG:-C.UTF-8}" exec ruby "$4" "results/$2" "$3"' #: String

      # The state comes first, so that an idle worker's files are all there.
      LOOK = 'cd "$1/results" 2> /dev/null || exit 0; flock -n ../lock true || echo busy; find . -type f' #: String

      # `$2` is the ending of the file that stops a worker.
      STOP = 'cd "$1/results" 2> /dev/null || exit 0; for log in *.log; do touch "${log%.log}$2"; done; ' \
        "flock -w 30 ../lock true; exit 0" #: String

      REMOVE_RESULTS = 'rm -rf "$1"/results/*' #: String

      REMOVE_FOLDER = 'rm -rf "$1"' #: String
    end
  end
end
