# frozen_string_literal: true

module Railgauge
  module Reports
    # The tables that the page and Markdown share. Each is rows of plain text, with its heading first.
    class Sheets
      # @rbs @findings: Analysis::Findings

      #: (Analysis::Findings) -> void
      def initialize(findings)
        @findings = findings
      end

      # A workload's comparisons, with the primary ones first.
      #: (Analysis::Summary, Array[Comparison]) -> Array[Array[String]]
      def comparisons(workload, comparisons)
        named = comparisons.uniq(&:variant).size > 1
        rows = comparisons.partition(&:primary).flatten.map do |each|
          figures = Figures.new(each, per: workload.unit)
          [*(named ? [pair(each, comparisons)] : []), figures.label, *figures.values, figures.change, figures.interval, each.verdict]
        end
        names = [comparisons.map(&:baseline).uniq, comparisons.map(&:variant).uniq].zip(%w[baseline variant]).map { |all, role| all.one? ? "#{role}: #{all.first}" : role.to_s }
        if rows.empty?
          []
        else
          [[*(named ? ["name"] : []), "metric", *names, "change", "interval", "verdict"], *rows]
        end
      end

      # Each variant's mean of some metrics, or of all.
      #: (Analysis::Summary, ?only: Array[String]?) -> Array[Array[String]]
      def means(workload, only: nil)
        found = @findings.descriptions.select { |each| each.workload == workload.name && (only.nil? || only.include?(each.metric)) }
        variants = found.map(&:variant).uniq
        rows = found.group_by(&:metric).map do |metric, own|
          [Figures.label(metric, per: workload.unit), *variants.map { |name| own.find { |each| each.variant == name }&.then { |each| Figures.value(metric, each.mean) }.to_s }]
        end
        rows.empty? ? [] : [[workload.name, *variants], *rows]
      end

      # Each action's share and mean time.
      #: (Analysis::Summary) -> Array[Array[String]]
      def actions(workload)
        all = @findings.actions.select { |figures| figures.workload == workload.name }
        variants = @findings.run.experiment.variants.map(&:name)
        rows = all.first(200).map do |figures|
          times = figures.descriptions.select { |each| each.metric == "time" }.to_h { |each| [each.variant, Figures.value("time", each.mean)] }
          [figures.action, "#{(figures.share * 100).round}%", *times.values_at(*variants).map(&:to_s)]
        end
        (rows.size > 1) ? [[workload.name, "share", *variants], *rows] : []
      end

      # The use of each size pool.
      #: (Analysis::Summary) -> Array[Array[String]]
      def pools(workload)
        rows = @findings.growth.select { |growth| growth.workload == workload.name }.flat_map do |growth|
          growth.pools.to_a.select { |pool| pool.fetch(:slots).positive? }.map do |pool|
            slots = pool.fetch(:slots).to_f
            [growth.variant, "#{pool[:slot_bytes]} B", Numbers.digits(slots), pool[:live_slots]&.then { |live| Numbers.quantity(live.to_f / slots, "share") }.to_s]
          end
        end
        rows.empty? ? [] : [[workload.name, "slot size", "slots", "in use"], *rows]
      end

      #: () -> Array[Array[String]]
      def setups
        rows = Setups.new(@findings).rows
        return [] if rows.empty?

        (rows.all? { |row| row.last == "all" }) ? [%w[variant settings], *rows.map { |row| row.take(2) }] : [%w[variant settings workloads], *rows]
      end

      # The machine and the version, if they are known.
      #: () -> String
      def machine
        plan = @findings.run.plan
        return "Imported from #{plan.imported_from}" if plan.imported_from

        hosts = @findings.hosts
        kinds = (hosts.empty? ? [plan.host] : hosts).map { |host| [host["cpu"], host["cores"]&.then { |cores| Numbers.count(cores, "core") }, host["kernel"]].compact.join(" · ") }
        texts = kinds.tally.map { |text, count| hosts.empty? ? text : "#{Numbers.count(count, "host")}: #{text}" }
        [*texts, "Railgauge #{plan.railgauge_version}"].reject(&:empty?).join(" · ")
      end

      # For a shell. Nil if the run did not record it.
      #: () -> String?
      def command
        words = @findings.run.plan.command.map { |word| Text.safe(word) }
        ["railgauge", *words.map { |word| word.match?(%r{\A[\w@%+=:,./-]+\z}) ? word : "'#{word.gsub("'") { "'\\''" }}'" }].then { |all| (all.size > 40) ? [*all.first(20), "…", *all.last(8)] : all }.join(" ") if words.any?
      end

      private

      #: (Comparison, Array[Comparison]) -> String
      def pair(comparison, among) = among.uniq(&:baseline).one? ? comparison.variant : "#{comparison.variant} against #{comparison.baseline}"
    end
  end
end
