# frozen_string_literal: true

# The `railgauge` command, which also writes to the file in TIMELINE when it first starts a server and first times one.
require_relative "../../bin/bootstrap"
Bootstrap.setup_command
require_relative "../../lib/railgauge"

def mark(owner, method, event)
  owner.prepend(Module.new do
    define_method(method) do |*arguments, **keywords, &block|
      File.write(ENV.fetch("TIMELINE"), "#{event} #{Railgauge::System::Clock.now}\n", mode: "a")
      super(*arguments, **keywords, &block)
    end
  end)
end

mark(Railgauge::Measuring::App::Server, :initialize, "boot")
mark(Railgauge::Measuring::App::ServerGroup, :play_timed, "timing")
load File.join(Bootstrap::ROOT, "exe/railgauge")
