# frozen_string_literal: true

module Railgauge
  module Checks
    # Refuses a variant that does not suit its workload, or whose settings have no effect, before anything boots.
    class Preflight < Check
      # @rbs! type settings = [String, Variant, Hash[String, String], String?]

      # @rbs self.@passed: Array[settings]?

      # Many workloads try the same settings, which need to pass only once.
      #: () -> Array[settings]
      def self.passed
        none = [] #: Array[settings]
        @passed ||= none
      end

      # @rbs override
      def before_boot(workload, launch)
        trial = BareRubyTrial.new(workload, launch, File.join(@folder, "preflight"))
        check_after_boot(workload, trial)
        check_builtin_ruby(workload, trial)
        check_ractors(workload, trial)
        settings = settings_of(launch)
        return if Preflight.passed.include?(settings)

        try_once_a_day(trial)
        Preflight.passed << settings
      end

      private

      # A library, a compiler or a file that a flag names may change at any time.
      #: (BareRubyTrial) -> void
      def try_once_a_day(trial)
        launch = trial.launch
        return trial.call if names_file?(launch) || launch.preloads.any? || launch.slow_jit?

        variables = System::Caching::Surroundings.variables(launch.ruby.env.merge(launch.env))
        terms = [launch.ruby.fingerprint, launch.flags.inspect, launch.probe_settings.inspect, *variables]
        key = System::Cache.key("preflight", *(terms + System::Caching::Surroundings.now).map(&:b))
        shelf = System::Caching::Shelf.new("setup")
        return if shelf.read(key)

        trial.call
        shelf.write(key, "passed")
      end

      #: (Rubies::Launch) -> bool
      def names_file?(launch) = !launch.flags.all?(/\A--/) || launch.env.key?("RUBYOPT")

      #: (Workload, BareRubyTrial) -> void
      def check_after_boot(workload, trial)
        return unless workload.kind_traits.runs_to_exit && trial.launch.variant.after_boot

        problem = "has after_boot, but the command #{workload.name} has no boot to run it after"
        trial.refuse("after_boot", problem, hint: "use `require`")
      end

      #: (Workload, BareRubyTrial) -> void
      def check_builtin_ruby(workload, trial)
        builtin = Builtin::TABLE[workload.builtin.to_s]
        return if builtin.nil? || trial.launch.variant.gemfile

        ruby = trial.launch.ruby
        lacks_c_api = builtin.native && ruby.engine == "jruby"
        return unless ruby.older_than?(builtin.least_ruby) || lacks_c_api

        needed = builtin.native ? "CRuby" : "Ruby"
        trial.refuse("ruby", "has #{ruby.label}, but #{workload.name} needs #{needed} #{builtin.least_ruby} or later",
          hint: "choose another Ruby, or other workloads; a suite takes `only: [arrays, hashes, gc]`")
      end

      #: (Workload, BareRubyTrial) -> void
      def check_ractors(workload, trial)
        ruby = trial.launch.ruby
        return if workload.ractors.nil? || (ruby.cruby? && !ruby.older_than?("3.0"))

        trial.refuse("ruby", "has #{ruby.label}, but #{workload.name} needs the Ractors of CRuby 3.0 or later",
          hint: "choose another Ruby, or other workloads")
      end

      # The folder counts only where a flag could name a file in it.
      #: (Rubies::Launch) -> settings
      def settings_of(launch)
        folder = launch.folder if names_file?(launch)
        [launch.ruby.fingerprint, launch.variant, launch.env.except("RAILS_ENV", "RACK_ENV"), folder]
      end
    end
  end
end
