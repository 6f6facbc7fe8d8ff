# frozen_string_literal: true

module RailgaugeProbe
  # Counts every call with ruby-prof.
  module Calls
    def self.prepare
      require "ruby-prof"
    end

    def self.start
      @profile = RubyProf::Profile.new
      @profile.start
    end

    def self.stop
      methods = @profile.stop.threads.flat_map(&:methods)
      {"calls" => methods.map { |method| [method.full_name, method.source_file, method.line, method.called] }}
    end
  end
end
