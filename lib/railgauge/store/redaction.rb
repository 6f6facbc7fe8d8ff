# frozen_string_literal: true

module Railgauge
  module Store
    # An experiment without its secrets, in the two forms that leave the process.
    class Redaction
      URL_CREDENTIALS = %r{(?<=://)[^/]*@} #: Regexp
      # Which values enter a digest whole. Stored runs resume by their digests, so these never change.
      TRACED_NAME = /
        KEY|SECRET|TOKEN|PASS|_PWD|CREDENTIAL|AUTH|PRIVATE|DSN|COOKIE|SALT|SIGNATURE|WEBHOOK|\ABUNDLE_\w+__
      /ix #: Regexp
      WHOLE_NAME = /
        \A(RUBY|MALLOC_|MIMALLOC_|TCMALLOC_|GLIBC_TUNABLES|RAILS_ENV|RACK_ENV|
        #{System::Platform.current.preload_variable})
      /x #: Regexp
      WHOLE_VALUE = /\A(-?[\d.]{1,6}|true|false|on|off|yes|no|)\z/i #: Regexp

      # @rbs @experiment: Experiment

      #: (Experiment) -> void
      def initialize(experiment)
        @experiment = experiment
      end

      # To be stored: all that could be a secret is masked.
      #: () -> Experiment
      def masked
        secrets = System::Secrets.of(@experiment)
        experiment = with_each_env { |env| System::Secrets.redact(env) }
        experiment.with(
          workloads: experiment.workloads.map { |workload| mask_workload(workload, secrets) },
          variants: experiment.variants.map { |variant| mask_variant(variant, secrets) }
        )
      end

      # To be digested: a masked variable leaves just enough to notice that it has changed.
      #: () -> Experiment
      def traced
        with_each_env do |env|
          env.to_h { |name, value| [name, digested_whole?(name, value) ? value : System::Secrets.trace(value)] }
        end
      end

      private

      #: (String, String) -> bool
      def digested_whole?(name, value)
        return true if value == System::Secrets::MASK

        !name.match?(TRACED_NAME) && (name.match?(WHOLE_NAME) || value.match?(WHOLE_VALUE))
      end

      #: () { (Hash[String, String]) -> Hash[String, String] } -> Experiment
      def with_each_env
        @experiment.with(
          workloads: @experiment.workloads.map { |workload| workload.with(env: yield(workload.env)) },
          variants: @experiment.variants.map { |variant| variant.with(env: yield(variant.env)) }
        )
      end

      #: (Workload, System::Secrets) -> Workload
      def mask_workload(workload, secrets)
        masked = workload.with_each_command { |words| mask_command(words) }
        masked.with(
          paths: workload.paths.map { |path| secrets.scrub(path) },
          arguments: workload.builtin ? workload.arguments : workload.arguments.map { System::Secrets::MASK }
        )
      end

      #: (Variant, System::Secrets) -> Variant
      def mask_variant(variant, secrets)
        code = variant.after_boot
        build = variant.build
        variant.with(
          after_boot: code && secrets.with(System::Masking::Code.suspects_in(code)).scrub(code),
          ruby_flags: variant.ruby_flags.map { |flag| secrets.scrub(flag) },
          server: mask_server(variant.server),
          build: build && mask_build(build, secrets)
        )
      end

      #: (Build, System::Secrets) -> Build
      def mask_build(build, secrets)
        cflags = build.cflags
        build.with(
          source: secrets.scrub(build.source.sub(URL_CREDENTIALS, "")),
          configure: build.configure.map { |option| secrets.scrub(option) },
          cflags: cflags && secrets.scrub(cflags)
        )
      end

      #: (ServerSettings) -> ServerSettings
      def mask_server(server) = server.with(command: mask_command(server.command))

      # Only the program stays, since the variables before it and the arguments after it may hold a password.
      #: (Array[String]?) -> Array[String]?
      def mask_command(words)
        return unless words

        program = words.grep_v(/=/).first(1)
        (words.size > 1) ? [*program, System::Secrets::MASK] : program
      end
    end
  end
end
