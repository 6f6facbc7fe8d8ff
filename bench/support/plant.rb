# frozen_string_literal: true

# Loaded before a script. It makes every iteration longer by the share in PLANTED.
Object.include(Module.new do
  def run_benchmark(*hints)
    share = Float(ENV.fetch("PLANTED"))
    super do
      started = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)
      yield
      deadline = started + (Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) - started) * (1 + share)
      nil while Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) < deadline
    end
  end
end)
