# frozen_string_literal: true

require "fileutils"
require "find"

module Railgauge
  module CLI
    # Shows and clears what Railgauge has stored for itself.
    class Cache < Command
      # Rounds that wait for their controller cannot be made again, so they go only when they are named.
      KEPT_PARTS = %w[remote].freeze #: Array[String]

      #: (Array[String]) -> Integer
      def call(words)
        if words.empty?
          sizes = sizes_of(stored_parts)
          show(sizes, verb: "holds")
          show_limit(sizes) unless options.json?
        elsif words.first == "clear"
          clear(words.drop(1))
        else
          refuse_subcommand(words.fetch(0))
        end
        ExitCode::DONE
      end

      private

      #: (String) -> bot
      def refuse_subcommand(word)
        raise InputError.new(
          "`cache` has no command #{Config::Wording.quote(word)}",
          hint: "use `railgauge cache` or `railgauge cache clear [PART...]`"
        )
      end

      #: () -> Array[String]
      def stored_parts = Dir.glob("*", base: System::Cache.path).sort

      #: (Array[String]) -> void
      def clear(named_parts)
        check_known(named_parts)
        # A run under way uses what is stored.
        System::MachineLock.hold(waiting: console.notifier) do
          parts = named_parts.empty? ? stored_parts - KEPT_PARTS : stored_parts & named_parts
          sizes = sizes_of(parts)
          parts.each { |part| FileUtils.rm_r(System::Cache.path(part)) }
          show(sizes, verb: "is rid of")
        end
      end

      #: (Array[String]) -> void
      def check_known(parts)
        known = System::Cache::PARTS.keys | stored_parts
        unknown = (parts - known).first
        return unless unknown

        hint = Config::Wording.choices(unknown, known)
        raise InputError.new("the cache has no part #{Config::Wording.quote(unknown)}", hint:)
      end

      # Bytes by part.
      #: (Array[String]) -> Hash[String, Integer]
      def sizes_of(parts) = parts.to_h { |part| [part, bytes_under(System::Cache.path(part))] }

      #: (String) -> Integer
      def bytes_under(folder) = Find.find(folder).sum { |path| bytes_of(path) }

      # Links count for nothing, and so does a file that a run has just removed.
      #: (String) -> Integer
      def bytes_of(path)
        stat = File.lstat(path)
        stat.file? ? stat.size : 0
      rescue Errno::ENOENT
        0
      end

      #: (Hash[String, Integer], verb: String) -> void
      def show(sizes, verb:)
        path = System::Cache.path
        total = sizes.values.sum
        limit_bytes = System::Caching::Settings.limit_bytes
        return console.show_json({path:, bytes: total, parts: sizes, limit_bytes:}) if options.json?

        amount = sizes.empty? ? "nothing" : readable(total)
        console.show_lines(["#{Reports::Text.safe(path)} #{verb} #{amount}.", *table_of(sizes)])
      end

      #: (Hash[String, Integer]) -> void
      def show_limit(sizes)
        parts = System::Caching::Shelf::PARTS
        used = readable(sizes.slice(*parts).values.sum)
        limit = readable(System::Caching::Settings.limit_bytes)
        console.show_lines([
          "The parts #{parts[..-2]&.join(", ")} and #{parts.last} hold #{used} of their limit of #{limit}.",
          "What was used longest ago goes first, and #{System::Caching::Settings::LIMIT} sets the limit."
        ])
      end

      #: (Hash[String, Integer]) -> Array[String]
      def table_of(sizes)
        return [] if sizes.empty?

        rows = sizes.map do |part, bytes|
          ["  #{Reports::Text.safe(part)}", readable(bytes), System::Cache::PARTS.fetch(part, "")]
        end
        Reports::Grid.new(rows, left: [2]).lines
      end

      #: (Integer) -> String
      def readable(bytes) = Reports::Numbers.quantity(bytes.to_f, "B")
    end
  end
end
