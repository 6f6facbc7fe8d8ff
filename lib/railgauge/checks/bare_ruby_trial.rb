# frozen_string_literal: true

module Railgauge
  module Checks
    # Tries a variant's settings on its Ruby with no program, and refuses the first that has no effect.
    class BareRubyTrial
      HINTS = {
        "jit" => "use a Ruby that was built with that JIT (MJIT also needs its C compiler), " \
          "and drop any flag or variable that says otherwise",
        "malloc" => "the library must be a malloc built for this machine, and Ruby must not be linked with another"
      }.freeze #: Hash[String, String]
      # jemalloc says this of an option that it cannot use, and goes on without it.
      JEMALLOC_COMPLAINT = /^<jemalloc>: ((?:Invalid|Malformed|Out-of-range|Conf string|.*not supported).*)/ #: Regexp
      OUTPUT_LINES = 5 #: Integer
      TIMEOUT_SECONDS = 60.0 #: Float

      attr_reader :launch #: Rubies::Launch

      # @rbs @workload: Workload
      # @rbs @variant: Variant
      # @rbs @folder: String

      #: (Workload, Rubies::Launch, String) -> void
      def initialize(workload, launch, folder)
        @workload = workload
        @launch = launch
        @variant = launch.variant
        @folder = folder
      end

      #: () -> void
      def call
        channel = open_channel
        outcome = run_ruby(channel)
        check_malloc_conf(outcome)
        proof = channel.events.preflight_proof || refuse_start(outcome)
        check_proof(proof, outcome)
        check_gc_variables
        check_malloc_binding
      end

      #: (String, String, ?hint: String?, ?details: String?) -> bot
      def refuse(key, problem, hint: nil, details: nil)
        details = nil if details == ""
        message = "variant #{@variant.name} #{problem}"
        raise InputError.new(message, at: @variant.location(key), hint:, details:, variant: @variant.name)
      end

      private

      # A flag may load the user's code, so this runs inside the fence too.
      #: () -> ProbeClient::Channel
      def open_channel
        fence = Fence::Permits.new(@workload, folder: @folder).settings(watch_writes: false)
        ProbeClient::Channel.new(@folder, ProbeClient::ProbeSettings.of(launch.probe_settings) + fence)
      end

      #: (ProbeClient::Channel) -> System::Outcome
      def run_ruby(channel)
        arguments = [*launch.flags, *channel.arguments("preflight.rb")]
        env = launch.env.merge({"TMPDIR" => @folder}, channel.env)
        command = launch.ruby.command(*arguments, env:, chdir: launch.folder)
        probed = ProbeClient::ProbedCommand.new(command:, channel:)
        Fence::Warden.capture(probed, log: File.join(@folder, "output.log"), timeout_seconds: TIMEOUT_SECONDS)
      end

      #: (System::Outcome) -> void
      def check_malloc_conf(outcome)
        complaint = outcome.output[JEMALLOC_COMPLAINT, 1]
        return unless complaint && launch.env.key?("MALLOC_CONF")

        refuse("env.MALLOC_CONF", "has a MALLOC_CONF that jemalloc rejects (#{complaint})",
          hint: "write it like `narenas:2,background_thread:true`, with no spaces; `man jemalloc` lists the options")
      end

      #: (System::Outcome) -> bot
      def refuse_start(outcome)
        jit = @variant.jit
        if jit && outcome.output.include?("--#{jit}")
          refuse("jit", "asks for #{jit.upcase} (jit: #{jit}), which #{launch.ruby.label} does not have",
            hint: HINTS["jit"])
        end
        refuse("ruby_flags", "keeps #{launch.ruby.label} from starting", details: outcome.tail(OUTPUT_LINES))
      end

      #: (ProbeClient::Proof, System::Outcome) -> void
      def check_proof(proof, outcome)
        mismatch = SettingsCheck.new(launch, proof).mismatch
        output = outcome.tail(OUTPUT_LINES)
        refuse(mismatch.key, mismatch.problem, hint: HINTS[mismatch.key], details: output) if mismatch
        refuse("after_boot", "has a syntax error in after_boot", details: proof.syntax_error) if proof.syntax_error
      end

      #: () -> void
      def check_gc_variables
        variable, reason, hint = Rubies::GcVariables.new(launch.ruby).first_ignored(launch.env)
        return unless variable

        name = Rubies::GcVariables.short_name(variable)
        key = @variant.gc.key?(name) ? "gc.#{name}" : "env.#{variable}"
        refuse(key, "sets gc #{name} (#{variable}), but #{reason}", hint:)
      end

      #: () -> void
      def check_malloc_binding
        library = Rubies::Malloc.library_for(@variant)
        return unless library

        asked = "asks for malloc #{@variant.malloc}"
        provider = Rubies::Malloc.provider(launch.ruby, launch.env)
        if provider && !File.identical?(provider, library)
          refuse("malloc", "#{asked}, but malloc still comes from #{provider}", hint: HINTS["malloc"])
        elsif provider.nil? && !System::Platform.current.sees_processes?
          refuse("malloc", "#{asked}, but nothing here can prove that it loads", hint: "compare mallocs on Linux")
        end
      end
    end
  end
end
