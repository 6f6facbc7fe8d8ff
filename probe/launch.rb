# frozen_string_literal: true

# Runs the user's own command, a server or a step of set-up, as `bundle exec` would under the variant's Ruby.
require_relative "railgauge_guest"

module RailgaugeProbe
  # Takes the command from ARGV, and leaves the program's own arguments there.
  module Launch
    ASSIGNMENT = /\A[A-Za-z_]\w*=/

    def self.call
      ENV.store(*ARGV.shift.split("=", 2)) while ARGV.first =~ ASSIGNMENT
      ARGV.shift(2) if ARGV.first(2) == %w[bundle exec]
      RailgaugeProbe.load_bundle
      pass_probe_to_children

      program = ARGV.shift.to_s
      script = script_of(program)
      exec([program, program], *ARGV) unless script

      # A Ruby program is loaded here, so that it cannot end up under another Ruby.
      $0 = File.expand_path(script)
      load $0
    end

    # RUBYOPT has no quoting, so the folder goes in RUBYLIB.
    def self.pass_probe_to_children
      ENV["RUBYLIB"] = [__dir__, *RailgaugeProbe.list("load_paths"), ENV["RUBYLIB"]].compact.join(":")
      ENV["RUBYOPT"] = [*RailgaugeProbe.list("flags"), ENV["RUBYOPT"], "-rrailgauge_guest"].compact.join(" ")
    end

    # The Ruby file that the program stands for, if there is one.
    def self.script_of(program)
      return ARGV.shift if program == "ruby" && ARGV.any? && !ARGV.first.start_with?("-")
      return "bin/rails" if program == "rails" && File.file?("bin/rails")
      return gem_executable(program) unless program.include?("/")

      program if ruby_file?(program)
    end

    def self.ruby_file?(path)
      return false unless File.file?(path)
      return true if path.end_with?(".rb")

      first_line = File.open(path, "rb", &:gets)
      first_line =~ /\A#!.*ruby/
    end

    # From the app's bundle, or else from a gem that Railgauge supplies beside it.
    def self.gem_executable(name)
      spec = Gem.loaded_specs.values.find { |loaded| loaded.executables.include?(name) }
      candidates = spec ? [spec.bin_file(name)] : []
      RailgaugeProbe.list("load_paths").each do |path|
        candidates << File.join(path, "../bin", name) << File.join(path, "../exe", name)
      end
      candidates.find { |file| File.file?(file) }
    end
  end
end

RailgaugeProbe::Failure.announcing { RailgaugeProbe::Launch.call }
