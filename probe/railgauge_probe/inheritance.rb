# frozen_string_literal: true

module RailgaugeProbe
  # Passes the guards on to every Ruby that the program starts.
  module Inheritance
    ENTRY = File.expand_path("../railgauge_guards.rb", __dir__).freeze

    # Bundler's `with_unbundled_env` goes back to the environment as Bundler found it, so this comes first.
    def self.pass_on
      ENV.update(missing_from(ENV.to_hash))
    end

    # The variables to add to an environment.
    def self.missing_from(env)
      missing = env["RAILGAUGE_PROBE"] ? {} : {"RAILGAUGE_PROBE" => FOLDER}
      return missing if env["RUBYOPT"].to_s.b.include?("railgauge_guards")
      return missing.merge("RUBYOPT" => with_option(env, "-r#{ENTRY}")) unless ENTRY.b =~ /\s/

      # RUBYOPT has no quoting.
      folders = [File.dirname(ENTRY), env["RUBYLIB"]].compact.join(":")
      missing.merge("RUBYLIB" => folders, "RUBYOPT" => with_option(env, "-rrailgauge_guards"))
    end

    def self.with_option(env, option)
      [option, env["RUBYOPT"]].compact.map(&:b).join(" ")
    end
    private_class_method :with_option
  end
end
