# frozen_string_literal: true

module Railgauge
  module System
    # A set of secrets, which it keeps out of texts. Masking::Known has all that this process has learned.
    class Secrets
      MASK = "[redacted]" #: String

      # Only values that are plainly settings may be stored: a secret can have any name.
      SETTING_NAME = /
        \A(
          RUBY(OPT|LIB)\z | RUBY_(GC|[YZMR]JIT|THREAD|FIBER|MN|MAX|FREE|SHARED|IO|TCP|BOX|CRASH|DEBUG)(_|\z) |
          MALLOC_ | MIMALLOC_ | TCMALLOC_ | GLIBC_TUNABLES | #{Platform.current.preload_variable} | RAILS_ENV | RACK_ENV
        )
      /x #: Regexp
      SETTING_VALUE = /\A(-?[\d.]{1,6}|true|false|on|off|yes|no|)\z/i #: Regexp
      # Between an option and its value, as in `--password x`.
      AFTER_OPTION = /(?<option>(?<!\S)--[\w-]+) (?!-)/ #: Regexp

      # @rbs @spellings: Hash[String, Masking::Spelling]

      # Those of Railgauge's environment, and of the experiment with its apps' files.
      #: (Experiment) -> Secrets
      def self.of(experiment)
        workloads = experiment.workloads
        variants = experiment.variants
        envs = workloads.map(&:env) + variants.map(&:env)
        in_files = workloads.map(&:root).uniq.flat_map { |root| in_app(root) }
        in_code = variants.filter_map(&:after_boot).flat_map { |code| Masking::Code.secrets_in(code) }
        in_words = workloads.flat_map { |workload| in_words_of(workload) }
        new([ENV.to_h]).with(envs.flat_map { |env| in_own_variables(env) } + in_files + in_code + in_words)
      end

      # In the files of the app in this folder.
      #: (String) -> Array[String]
      def self.in_app(root) = Masking::KeyFiles.secrets_in(root) + Masking::KeyFiles.secrets_in_code(root)

      # Of variables that were set for the program or by it. Among those, whatever looks like a key is taken for one.
      #: (Hash[String, String]) -> Array[String]
      def self.in_own_variables(env)
        unnamed = env.reject { |name, _value| Masking::Names.place?(name) || name.b.match?(SETTING_NAME) }
        keys = unnamed.values.select { |value| Masking::Values.opaque?(Utf8.scrubbed(value)) }
        Masking::Documents.named_in(env.to_a) + keys
      end

      #: (Hash[String, String]) -> Hash[String, String]
      def self.redact(env)
        env.to_h { |name, value| [name, setting?(name, value) ? value : MASK] }
      end

      # Enough to notice that a value has changed, and too little to guess it from.
      #: (String) -> String
      def self.trace(value) = Cache.key(value)[0, 4].to_s

      #: (String, String) -> bool
      def self.setting?(name, value)
        return false if Masking::Names.secret?(name) || Masking::Shapes.values_in(value).any?

        name.match?(SETTING_NAME) || value.match?(SETTING_VALUE)
      end

      # In its paths, its commands and its script's arguments.
      #: (Workload) -> Array[String]
      def self.in_words_of(workload)
        commands = [workload.arguments, workload.command, workload.server.command, *workload.setup, *workload.reset]
        lines = commands.compact.map { |words| Utf8.scrubbed(words.join(" ")).gsub(AFTER_OPTION, '\k<option>=') }
        (workload.paths + lines).flat_map { |text| Masking::Shapes.values_in(text) }
      end
      private_class_method :setting?, :in_words_of

      #: (Array[Hash[String, String]]) -> void
      def initialize(envs)
        @spellings = {}
        include_all(Masking::Documents.named_in(envs.flat_map(&:to_a)))
      end

      #: () -> Array[String]
      def values = @spellings.keys

      #: (Array[String]) -> Secrets
      def with(more)
        return self if more.empty?

        dup.tap { |copy| copy.include_all(more) }
      end

      # Without these secrets, and without whatever has the shape of one. Every line keeps its number.
      #: (String) -> String
      def scrub(text) = Masking::Shapes.replace(scrub_values(text)) { |secret| mask_for(secret) }

      # For a name, in which only a known secret is one.
      #: (String) -> String
      def scrub_values(text)
        whole = Utf8.scrubbed(text)
        possible = @spellings.values.select { |spelling| spelling.possible_in?(whole) }
        return whole if possible.empty?

        # The longest comes first, since one secret may begin with another.
        longest_first = possible.sort_by { |spelling| -spelling.secret.size }
        whole.gsub(Regexp.union(longest_first.map(&:pattern))) { |secret| mask_for(secret) }
      end

      # Also without the strings in it that look like keys.
      #: (String) -> String
      def scrub_code(code) = with(Masking::Code.keys_in(code)).scrub(code)

      protected

      #: (Array[String]) -> void
      def include_all(secrets)
        parts = secrets.uniq.flat_map { |secret| Masking::Values.parts_of(secret) }
        fresh = parts.reject { |part| @spellings.key?(part) }
        @spellings = @spellings.merge(fresh.to_h { |part| [part, Masking::Spelling.new(part)] })
      end

      private

      #: (String) -> String
      def mask_for(secret) = MASK + "\n" * secret.count("\n")
    end
  end
end
