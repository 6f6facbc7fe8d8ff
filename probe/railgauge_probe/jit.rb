# frozen_string_literal: true

module RailgaugeProbe
  # Reads the state of Ruby's JITs, and keeps an app from turning on one that was not asked for.
  module Jit
    MODULES = {"yjit" => :YJIT, "zjit" => :ZJIT, "mjit" => :MJIT, "rjit" => :RJIT}.freeze

    def self.built_in
      return {} unless defined?(RubyVM)

      found = MODULES.select { |_, constant| RubyVM.const_defined?(constant, false) }
      found.merge(found) { |_, constant| RubyVM.const_get(constant) }
    end

    def self.name_in_use
      name, = built_in.find { |_, jit| jit.respond_to?(:enabled?) && jit.enabled? }
      name || "off"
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

    # Machine code that is still growing means that warm-up is not over.
    def self.code_bytes
      return unless name_in_use == "yjit"

      stats = RubyVM::YJIT.runtime_stats
      stats[:inline_code_size] + stats[:outlined_code_size] if stats && stats[:inline_code_size]
    end
  end
end
