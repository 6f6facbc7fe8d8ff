# frozen_string_literal: true

# Runs the user's own command, a server or a step of set-up, as `bundle exec` would under the variant's Ruby.
require_relative "railgauge_guest"

module RailgaugeProbe
  module Launch
    # A Ruby program is loaded here, so that it cannot end up under another Ruby.
    def self.script(program)
      return ARGV.shift if program == "ruby" && !ARGV.empty? && !ARGV.first.start_with?("-")
      return "bin/rails" if program == "rails" && File.file?("bin/rails")
      return (program if File.file?(program) && (program.end_with?(".rb") || File.open(program, "rb", &:gets) =~ /\A#!.*ruby/)) if program.include?("/")

      spec = Gem.loaded_specs.values.find { |each| each.executables.include?(program) }
      supplied = RailgaugeProbe.list("load_paths").product(%w[bin exe]).map { |path, folder| File.join(path, "..", folder, program) }
      [spec && spec.bin_file(program), *supplied].compact.find { |file| File.file?(file) }
    end

    # RUBYOPT has no quoting, so the folder goes in RUBYLIB.
    def self.pass_on
      ENV["RUBYLIB"] = [__dir__, *RailgaugeProbe.list("load_paths"), ENV["RUBYLIB"]].compact.join(":")
      ENV["RUBYOPT"] = [*RailgaugeProbe.list("flags"), ENV["RUBYOPT"], "-rrailgauge_guest"].compact.join(" ")
    end

    def self.call
      ENV.store(*ARGV.shift.split("=", 2)) while ARGV.first =~ /\A[A-Za-z_]\w*=/
      ARGV.shift(2) if ARGV.first(2) == %w[bundle exec]
      RailgaugeProbe.load_bundle
      pass_on
      program = ARGV.shift.to_s
      file = script(program)
      exec([program, program], *ARGV) unless file
      $0 = File.expand_path(file)
      load $0
    end
  end
end

RailgaugeProbe::Failure.announcing { RailgaugeProbe::Launch.call }
