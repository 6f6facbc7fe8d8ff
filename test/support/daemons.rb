# frozen_string_literal: true

module Railgauge
  # The servers that one test has started, by name. None outlives it.
  class Daemons
    PATH = "#{ENV["PATH"]}:/usr/sbin"

    def self.installed?(*names) = names.all? { |name| System::Executable.find(name, path: PATH) }

    def initialize(folder, env = {})
      @folder = folder
      @env = {"PATH" => PATH}.merge(env)
      @children = {}
    end

    def start(name, program, *arguments)
      argv = [System::Executable.find(program, path: PATH), *arguments]
      command = System::Command.new(argv:, env: @env, chdir: @folder)
      @children[name] = System::Child.new(command, output: File.join(@folder, "#{name}.log"))
    end

    def pids(name) = @children.fetch(name).tree.pids

    # With all that is still below it.
    def kill(name) = @children.delete(name)&.stop

    def stop = @children.keys.reverse_each { |name| kill(name) }

    def await(what, seconds: 60)
      deadline = System::Clock.now + seconds
      sleep(0.05) until (ready = yield) || System::Clock.now > deadline
      return ready if ready

      last_lines = Dir.glob("*.log", base: @folder).flat_map { |log| File.readlines(File.join(@folder, log)).last(8) }
      raise "gave up waiting for #{what}:\n#{last_lines.join}"
    end
  end
end
