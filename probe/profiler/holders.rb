# frozen_string_literal: true

require "objspace"
%w[place edges roots walk].each { |part| require_relative "holders/#{part}" }

module RailgaugeProbe
  # Finds what holds the memory that a program gains. It walks the heap where it is: a dump would lack the names of
  # variables, and would put the program's secrets on the disk.
  module Holders
    MOST = 50

    # Those that have gained since it was last asked, each as its path, bytes and objects.
    def self.report
      return {"holders" => []} unless RUBY_ENGINE == "ruby"

      first = !defined?(@walk)
      @walk = Walk.new if first
      @walk.call
      return {"holders" => []} if first

      largest = @walk.gains.max_by(MOST) { |_place, bytes, _objects| bytes }
      {"holders" => largest.map { |place, bytes, objects| [place.path, bytes, objects] }}
    end
  end
end
