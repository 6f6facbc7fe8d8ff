# frozen_string_literal: true

module Railgauge
  module Profiles
    # A profile's tables that name something other than a method: holders, gems and initializers.
    class OwnerTables
      MOST_PARTS = 12 #: Integer

      # @rbs @profile: Profile

      #: (Profile) -> void
      def initialize(profile)
        @profile = profile
      end

      # By title. None is empty.
      #: () -> Hash[String, Reports::Sheet]
      def to_h
        loading = @profile.loading
        sheets = {"Holders, by what they gain for each #{@profile.unit}" => holders}
        sheets["Gems and the app's folders, by loading their own files"] = parts(loading.gems, loading.total) if loading
        sheets["Initializers, with the files that they load"] = parts(loading.initializers, loading.total) if loading
        sheets.select { |_title, sheet| sheet.body.any? }
      end

      private

      #: () -> Reports::Sheet
      def holders
        body = @profile.holders.to_a.map do |holder|
          [holder.path, Units.text(:bytes, holder.bytes), Units.text(:objects, holder.objects)]
        end
        Reports::Sheet.new(head: ["", "bytes", "objects"], body:)
      end

      # The slowest, and then any others that are among the largest.
      #: (Array[Recorded::BootPart], Recorded::BootPart) -> Reports::Sheet
      def parts(all, total)
        shown = all & (all.first(MOST_PARTS) | all.max_by(MOST_PARTS / 2) { |part| part.rss.to_i })
        body = shown.map do |part|
          share = format("%.1f%%", part.wall_s / total.wall_s * 100)
          memory = part.rss&.then { |bytes| Units.text(:bytes, bytes.to_f) }
          [part.name, Units.text(:wall_s, part.wall_s), share, memory.to_s, Units.text(:objects, part.objects.to_f)]
        end
        Reports::Sheet.new(head: ["", "time", "share", "memory", "objects"], body:)
      end
    end
  end
end
