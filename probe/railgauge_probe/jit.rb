# frozen_string_literal: true

module RailgaugeProbe
  # Reads the state of Ruby's JITs, and keeps an app from turning on one that was not asked for.
  module Jit
    MODULES = {"yjit" => :YJIT, "zjit" => :ZJIT, "mjit" => :MJIT, "rjit" => :RJIT}.freeze
    ENGINES = {"jruby" => "jvm", "truffleruby" => "graal"}.freeze

    def self.built_in
      return {} unless defined?(RubyVM)

      found = MODULES.select { |_, constant| RubyVM.const_defined?(constant, false) }
      found.merge(found) { |_, constant| RubyVM.const_get(constant) }
    end

    def self.name_in_use
      name, = built_in.find { |_, jit| jit.respond_to?(:enabled?) && jit.enabled? }
      name || ENGINES.fetch(RUBY_ENGINE, "off")
    end

    # MJIT calls no compiled code once a TracePoint has been on, and other engines fire one only in a slow debug mode.
    def self.bears_tracing?
      RUBY_ENGINE == "ruby" && RailgaugeProbe.setting("slow_jit") != "true"
    end

    # MJIT counts as on until its first try to run a C compiler has failed, and pausing waits for that.
    def self.await_start
      RubyVM::MJIT.pause && RubyVM::MJIT.resume if name_in_use == "mjit" && RubyVM::MJIT.respond_to?(:pause)
    rescue RuntimeError
      nil
    end

    # Rails 7.2 and later call RubyVM::YJIT.enable at the end of boot, whatever the command line said.
    def self.forbid_others(wanted)
      return unless wanted

      built_in.each do |name, jit|
        next if name == wanted || !jit.respond_to?(:enable)

        jit.singleton_class.send(:remove_method, :enable)
        jit.define_singleton_method(:enable) { |*| false }
      end
    end

    def self.counters
      case name_in_use
      when "yjit" then RubyVM::YJIT.runtime_stats || {}
      when "zjit" then (RubyVM::ZJIT.stats if RubyVM::ZJIT.respond_to?(:stats)) || {}
      when "mjit" then mjit_counters
      when "jvm" then jvm_counters
      else {}
      end.select { |_, value| value.is_a?(Numeric) }
    end

    # MJIT keeps no counters, but loads each piece of code as a library.
    def self.mjit_counters
      return {} unless File.exist?("/proc/self/maps")

      spans = File.binread("/proc/self/maps").scan(/^(\h+)-(\h+) r-xp .*_ruby_mjit_/n)
      {compiled_libraries: spans.size, code_bytes: spans.reduce(0) { |sum, (from, to)| sum + to.hex - from.hex }}
    end

    def self.jvm_counters
      beans = Java::JavaLangManagement::ManagementFactory
      code = beans.getMemoryPoolMXBeans.select { |pool| pool.getName =~ /Code/ }.map { |pool| pool.getPeakUsage.getUsed }
      {compile_time_ms: beans.getCompilationMXBean && beans.getCompilationMXBean.getTotalCompilationTime, code_bytes: code.reduce(:+)}
    end

    # Machine code that is still growing means that warm-up is not over.
    def self.code_bytes
      stats = counters
      stats[:inline_code_size] ? stats[:inline_code_size] + stats[:outlined_code_size] : stats[:code_bytes] || stats[:code_region_bytes]
    end
  end
end
