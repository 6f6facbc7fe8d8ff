# frozen_string_literal: true

require_relative "platform"

module RailgaugeProbe
  # Reads the state of Ruby's JITs, and keeps an app from turning on one that was not asked for. Railgauge.measure
  # loads this file without probe.rb.
  module Jit
    MODULES = {"yjit" => :YJIT, "zjit" => :ZJIT, "mjit" => :MJIT, "rjit" => :RJIT}.freeze
    ENGINES = {"jruby" => "jvm", "truffleruby" => "graal"}.freeze

    # The module of each JIT that this Ruby has, by name.
    def self.built_in
      jits = {}
      return jits unless defined?(RubyVM)

      MODULES.each do |name, constant|
        jits[name] = RubyVM.const_get(constant) if RubyVM.const_defined?(constant, false)
      end
      jits
    end

    def self.name_in_use
      name, _module = built_in.find { |_, jit| jit.respond_to?(:enabled?) && jit.enabled? }
      name || ENGINES.fetch(RUBY_ENGINE, "off")
    end

    # MJIT calls no compiled code once a TracePoint has been on, and other engines fire one only in a slow debug mode.
    def self.bears_tracing?
      RUBY_ENGINE == "ruby" && !RailgaugeProbe.on?("slow_jit")
    end

    # MJIT counts as on until its first try to run a C compiler has failed, and pausing waits for that. It need not
    # wait for the probe's own methods to be compiled, which takes a quarter of a minute.
    def self.await_start
      return unless name_in_use == "mjit" && RubyVM::MJIT.respond_to?(:pause)

      paused = RubyVM::MJIT.pause(wait: false)
      RubyVM::MJIT.resume if paused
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
      statistics = raw_statistics || {}
      statistics.select { |_, value| value.is_a?(Numeric) }
    end

    # Machine code that is still growing means that warm-up is not over.
    def self.code_bytes
      stats = counters
      return stats[:inline_code_size] + stats[:outlined_code_size] if stats[:inline_code_size]

      stats[:code_bytes] || stats[:code_region_bytes]
    end

    # Machine code and what the JIT knows of it, as far as it tells.
    def self.held_bytes
      code = code_bytes
      code && code + counters.fetch(:yjit_alloc_size) { counters.fetch(:zjit_alloc_bytes, 0) }
    end

    # Nil where the JIT tells nothing.
    def self.raw_statistics
      case name_in_use
      when "yjit" then RubyVM::YJIT.runtime_stats
      when "zjit" then zjit_statistics
      when "mjit" then mjit_statistics
      when "jvm" then jvm_statistics
      end
    end

    def self.zjit_statistics
      RubyVM::ZJIT.stats if RubyVM::ZJIT.respond_to?(:stats)
    end

    # MJIT keeps no counters, but loads each piece of code as a library.
    def self.mjit_statistics
      sizes = Platform.code_sizes("_ruby_mjit_")
      return unless sizes

      {compiled_libraries: sizes.size, code_bytes: sizes.reduce(0, :+)}
    end

    def self.jvm_statistics
      beans = Java::JavaLangManagement::ManagementFactory
      code_pools = beans.getMemoryPoolMXBeans.select { |pool| pool.getName =~ /Code/ }
      peaks = code_pools.map { |pool| pool.getPeakUsage.getUsed }
      compiler = beans.getCompilationMXBean
      {compile_time_ms: compiler && compiler.getTotalCompilationTime, code_bytes: peaks.reduce(:+)}
    end
  end
end
