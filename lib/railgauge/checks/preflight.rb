# frozen_string_literal: true

module Railgauge
  module Checks
    # Tries a variant's settings on its bare Ruby, so that one without effect is refused before anything boots.
    class Preflight
      HINTS = {
        "jit" => "use a Ruby that was built with that JIT (MJIT also needs its C compiler), and drop any flag or variable that says otherwise",
        "malloc" => "the library must be a malloc built for this machine, and Ruby must not be linked with another"
      }.freeze #: Hash[String, String]

      # @rbs @launch: Rubies::Launch
      # @rbs @folder: String
      # @rbs self.@passed: Array[untyped]

      #: (Rubies::Launch, String) -> void
      def initialize(launch, folder)
        @launch = launch
        @folder = folder
      end

      # Many workloads try the same settings, which need to pass only once.
      #: () -> Array[untyped]
      def self.passed = @passed ||= []

      #: (Workload) -> void
      def call(workload)
        check_fit(workload)
        folder = @launch.folder unless @launch.flags.all?(/\A--/) && !@launch.env.key?("RUBYOPT")
        settings = [@launch.ruby.fingerprint, @launch.variant, @launch.env.except("RAILS_ENV", "RACK_ENV"), folder]
        try_settings unless Preflight.passed.include?(settings)
        Preflight.passed << settings
      end

      private

      #: (Workload) -> void
      def check_fit(workload)
        refuse("after_boot", "has after_boot, but the command #{workload.name} has no boot to run it after", hint: "use `require`") if workload.command && @launch.variant.after_boot
        builtin = Builtin::TABLE[workload.builtin.to_s]
        return if builtin.nil? || @launch.variant.gemfile

        ruby = @launch.ruby
        return if !ruby.older_than?(builtin.least_ruby) && !(builtin.native && ruby.engine == "jruby")

        refuse("ruby", "has #{ruby.label}, but #{workload.name} needs #{"C" if builtin.native}Ruby #{builtin.least_ruby} or later",
          hint: "choose another Ruby, or other workloads; a suite takes `only: [arrays, hashes, gc]`")
      end

      #: () -> void
      def try_settings
        proof, outcome = probe
        key, problem = SettingsCheck.new(@launch, proof).mismatch
        refuse(key, problem.to_s, hint: HINTS[key], details: outcome.tail(5)) if key
        refuse("after_boot", "has a syntax error in after_boot", details: proof["syntax_error"]) if proof["syntax_error"]
        check_gc_variables
        check_malloc_binding
      end

      #: () -> [Hash[String, untyped], System::Outcome]
      def probe
        channel = ProbeClient::Channel.new(@folder, @launch.probe_settings)
        command = @launch.ruby.command(*@launch.flags, *channel.arguments("preflight.rb"), env: @launch.env.merge(channel.env), chdir: @launch.folder)
        outcome = System::Child.capture(command)
        proof = channel.events("preflight").first
        return [proof, outcome] if proof

        jit = @launch.variant.jit
        if jit && outcome.output.include?("--#{jit}")
          refuse("jit", "asks for #{jit.upcase} (jit: #{jit}), which #{@launch.ruby.label} does not have", hint: HINTS["jit"])
        end
        refuse("ruby_flags", "keeps #{@launch.ruby.label} from starting", details: outcome.tail(5))
      end

      #: () -> void
      def check_gc_variables
        variable, reason, hint = Rubies::GcVariables.new(@launch.ruby).first_ignored(@launch.env)
        return unless variable

        name = Rubies::GcVariables.short_name(variable)
        refuse(@launch.variant.gc.key?(name) ? "gc.#{name}" : "env.#{variable}", "sets gc #{name} (#{variable}), but #{reason}", hint:)
      end

      #: () -> void
      def check_malloc_binding
        library = Rubies::Malloc.library_for(@launch.variant)
        provider = library && Rubies::Malloc.provider(@launch.ruby, @launch.env)
        refuse("malloc", "asks for malloc #{@launch.variant.malloc}, but nothing here can prove that it loads", hint: "compare mallocs on Linux") if library && !provider && !System::Procfs.available?
        return if provider.nil? || File.identical?(provider, library.to_s)

        refuse("malloc", "asks for malloc #{@launch.variant.malloc}, but malloc still comes from #{provider}", hint: HINTS["malloc"])
      end

      #: (String, String, ?hint: String?, ?details: String?) -> bot
      def refuse(key, problem, hint: nil, details: nil)
        variant = @launch.variant
        raise InputError.new("variant #{variant.name} #{problem}", at: variant.location(key), hint:, details: (details unless details && details.empty?))
      end
    end
  end
end
