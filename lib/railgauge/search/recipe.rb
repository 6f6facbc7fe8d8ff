# frozen_string_literal: true

module Railgauge
  module Search
    # A variant's settings as lines for a Dockerfile and for config/puma.rb. They are for the Debian of Rails' own
    # image, whatever this machine is.
    class Recipe
      # What a Dockerfile takes without quotes.
      PLAIN_VALUE = %r{\A[\w./=-]+\z} #: Regexp

      # By malloc, a package and a library in it whose names hold for Debian 12 and 13 alike.
      DEBIAN_MALLOCS = {
        "jemalloc" => %w[libjemalloc2 libjemalloc.so.2],
        "tcmalloc" => %w[libtcmalloc-minimal4 libtcmalloc_minimal.so.4],
        "mimalloc" => %w[libmimalloc-dev libmimalloc.so]
      }.freeze #: Hash[String, Array[String]]
      PLACE = "# At the end of the `base` stage:" #: String

      # @rbs @variant: Variant
      # @rbs @baseline: Variant

      #: (Variant, baseline: Variant) -> void
      def initialize(variant, baseline:)
        @variant = variant
        @baseline = baseline
      end

      # Of the experiment's own variables, only those that are plainly settings.
      #: () -> Hash[String, String]
      def env
        launch = Rubies::Launch.new(@variant, Rubies::Interpreter.for(@variant), folder: "/")
        settings = launch.env.select { |name, _| setting?(name) }
        flags = [*launch.env["RUBYOPT"], *launch.flags]
        settings["RUBYOPT"] = flags.join(" ") if flags.any?
        settings
      end

      #: () -> Array[String]
      def dockerfile
        lines = malloc_lines + variables.map { |name, value| "ENV #{name}=#{quote(value)}" }
        lines << "# Rails 7.2 and later turn YJIT on: set config.yjit = false" if @variant.jit == "off"
        lines.empty? ? lines : [PLACE, *lines]
      end

      #: () -> Array[String]
      def puma
        server = @variant.server

        lines = [] #: Array[String]
        lines << "workers #{server.workers}" if server.workers
        lines << "threads #{server.threads}, #{server.threads}" if server.threads
        lines
      end

      private

      # An empty LD_PRELOAD also keeps Rails' entrypoint from preloading jemalloc.
      #: () -> Array[String]
      def malloc_lines
        return [] if malloc_of(@variant) == malloc_of(@baseline)

        package, library = DEBIAN_MALLOCS[malloc_of(@variant)]
        return ['ENV LD_PRELOAD=""'] unless package

        [
          "RUN apt-get update -qq && apt-get install --no-install-recommends -y #{package} && \\",
          "    ln -sf /usr/lib/*-linux-gnu*/#{library} /usr/local/lib/ && rm -rf /var/lib/apt/lists/*",
          "ENV LD_PRELOAD=/usr/local/lib/#{library}"
        ]
      end

      #: (Variant) -> String
      def malloc_of(variant) = variant.malloc || "system"

      # Without those that hold this machine's paths. To have no JIT, what turned it on must be undone.
      #: () -> Hash[String, String]
      def variables
        portable = env.except(System::Platform.current.preload_variable, "RUBYLIB")
        return portable unless @variant.jit == "off" && @baseline.jit == "yjit"

        portable.merge({"RUBYOPT" => [portable["RUBYOPT"], "--disable-yjit"].compact.join(" ")})
      end

      #: (String) -> bool
      def setting?(name) = name.match?(System::Secrets::SETTING_NAME) && !System::Masking::Names.secret?(name)

      #: (String) -> String
      def quote(value)
        return value if value.match?(PLAIN_VALUE)

        value.dump.gsub("$", "\\$")
      end
    end
  end
end
