# frozen_string_literal: true

require "rbconfig"
require "test_helper"

module Railgauge
  # Gives a test a cache of its own, and Rubies to ask about.
  module RubiesCase
    def before_setup
      super
      @original_env = ENV.to_h
      ENV.update("XDG_CACHE_HOME" => "#{scratch}/cache", "RAILGAUGE_LOCK" => "#{scratch}/lock")
    end

    def after_teardown
      ENV.replace(@original_env)
      super
    end

    def this_ruby = Rubies::Interpreter.describe(RbConfig.ruby, nil)

    # One that can be asked about, but not run.
    def imaginary_ruby(version, engine: "ruby", **config)
      facts = {"engine" => engine, "engine_version" => version, **config.transform_keys(&:to_s)}
      Rubies::Interpreter.new(executable: "/opt/bin/ruby", description: "#{engine} #{version}", version:, config: facts)
    end

    def variant(**settings) = Variant.new(name: "one", **settings)

    def write_program(path, script)
      file = write(path, "#!/bin/sh\n#{script}\n")
      File.chmod(0o755, file)
      file
    end
  end
end
