# frozen_string_literal: true

require "etc"

module Railgauge
  module System
    module Caching
      # What any program's result may depend on, beside its files.
      module Surroundings
        # A shell changes the first three by itself, and the others are meant for Railgauge alone.
        IDLE_VARIABLES = [
          "_", "OLDPWD", "SHLVL", "RAILGAUGE_LOCK", Settings::LIMIT, Settings::SKIP
        ].freeze #: Array[String]

        # @rbs self.@own_code: String?

        # The machine, the user, the date here and in UTC, and Railgauge's own code.
        #: () -> Array[String]
        def self.now
          time = Time.now
          machine = [*Etc.uname.values, Host.core_count, Process.uid, File.umask]
          [*machine.map(&:to_s), time.strftime("%F %z"), time.getutc.strftime("%F"), own_code]
        end

        #: (Hash[String, String]) -> Array[String]
        def self.variables(env) = env.except(*IDLE_VARIABLES).map { |name, value| "#{name.b}=#{value.b}" }.sort

        # A checkout changes while its version stays.
        #: () -> String
        def self.own_code
          @own_code ||= begin
            stats = Dir.glob("{lib,probe}/**/*.rb", base: ROOT).map { |path| File.stat(File.join(ROOT, path)) }
            Cache.key(VERSION, RUBY_DESCRIPTION, *stats.map { |stat| "#{stat.size} #{stat.mtime.to_f}" })
          end
        end
      end
    end
  end
end
