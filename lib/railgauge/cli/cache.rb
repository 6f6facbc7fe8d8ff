# frozen_string_literal: true

require "fileutils"
require "find"

module Railgauge
  module CLI
    # Shows and clears what Railgauge has stored for itself.
    class Cache
      # @rbs @format: String
      # @rbs @console: Console

      #: (format: String, console: Console) -> void
      def initialize(format:, console:)
        @format = format
        @console = console
      end

      #: (Array[String]) -> Integer
      def call(words)
        verb, *names = words
        raise InputError.new("`cache` has no command #{Config::Wording.quote(verb)}", hint: "use `railgauge cache` or `railgauge cache clear [PART...]`") if verb && verb != "clear"

        verb ? clear(names) : show(sizes, "holds")
        Main::DONE
      end

      private

      #: () -> Array[String]
      def stored = Dir.glob("*", base: System::Cache.path).sort

      #: (Array[String]) -> void
      def clear(names)
        known = System::Cache::PARTS.keys | stored
        (names - known).each { |name| raise InputError.new("the cache has no part #{Config::Wording.quote(name)}", hint: Config::Wording.choices(name, known)) }
        # A run under way uses what is stored, and rounds that wait for their controller cannot be made again.
        System::MachineLock.hold(waiting: ->(text) { @console.tell(text) }) do
          chosen = sizes(names.empty? ? stored - ["remote"] : stored & names)
          chosen.each_key { |name| FileUtils.rm_r(System::Cache.path(name)) }
          show(chosen, "is rid of")
        end
      end

      #: (?Array[String]) -> Hash[String, Integer]
      def sizes(names = stored) = names.to_h { |name| [name, bytes(System::Cache.path(name))] }

      #: (String) -> Integer
      def bytes(folder)
        Find.find(folder).sum do |path|
          File.lstat(path).then { |stat| stat.file? ? stat.size : 0 }
        rescue Errno::ENOENT
          0
        end
      end

      #: (Hash[String, Integer], String) -> void
      def show(sizes, verb)
        path = System::Cache.path
        return @console.result(Reports::Json.text({format: Reports::Json::FORMAT, path:, bytes: sizes.values.sum, parts: sizes})) if @format == "json"

        rows = sizes.map { |name, bytes| ["  #{Reports::Text.safe(name)}", size(bytes), System::Cache::PARTS.fetch(name, "")] }
        lines = ["#{Reports::Text.safe(path)} #{verb} #{sizes.empty? ? "nothing" : size(sizes.values.sum)}.", *(Reports::Grid.new(rows, left: [2]).lines if rows.any?)]
        @console.result("#{lines.join("\n")}\n")
      end

      #: (Integer) -> String
      def size(bytes) = Reports::Figures.value("pss", bytes.to_f)
    end
  end
end
