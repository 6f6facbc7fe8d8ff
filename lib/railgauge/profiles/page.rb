# frozen_string_literal: true

module Railgauge
  module Profiles
    # A profile or an explanation as one page: a flame graph, each method's callers and callees,
    # and the program's source with its costs.
    class Page
      LIBRARIES = %w[vega vega-embed].freeze #: Array[String]
      SCRIPTS = %w[flame_graph profile].freeze #: Array[String]

      # @rbs @profile: Profile
      # @rbs @sentences: Array[String]
      # @rbs @data: PageData
      # @rbs @tables: Hash[String, Reports::Sheet] -- by title

      #: (Profile) -> Page
      def self.profile(profile)
        new(profile, Wording.new(profile).sentences, PageData.new(profile), OwnerTables.new(profile).to_h)
      end

      #: (Explanation) -> Page
      def self.explanation(explanation)
        data = PageData.new(explanation.variant, baseline: explanation.baseline, changes: explanation.changes)
        profile = explanation.variant.with(caveats: explanation.caveats)
        new(profile, Wording.explained(explanation), data, explanation.tables)
      end

      #: (Profile, Array[String], PageData, Hash[String, Reports::Sheet]) -> void
      def initialize(profile, sentences, data, tables)
        @tables = tables
        @profile = profile
        @sentences = sentences
        @data = data
      end

      #: () -> String
      def to_s
        findings = list_section("Findings", Wording.new(@profile).findings)
        caveats = list_section("Caveats", @profile.caveats.map(&:message))
        data = "<div id=\"profile\" hidden>#{Reports::Markup.data(@data.to_h)}</div>"
        fence = Reports::Markup.fence_section(@profile.fence_notes)
        body = [header, *table_sections, findings, drawn_sections, fence, caveats, data].compact.join("\n")
        Reports::Document.page(title: @profile.workload.name, body:, libraries: LIBRARIES, own: SCRIPTS)
      end

      private

      #: () -> String
      def header
        name = Reports::Markup.text("p", @profile.workload.name, "name")
        headline = Reports::Markup.text("h1", @sentences.fetch(0))
        answers = @sentences.drop(1).map { |sentence| Reports::Markup.text("p", sentence, "answer") }
        "<header>#{name}#{headline}#{answers.join}</header>"
      end

      #: () -> Array[String?]
      def table_sections
        @tables.map do |title, sheet|
          Reports::Markup.section(title, nil, [Reports::Markup.wrapping_table(sheet)])
        end
      end

      # Nil without items.
      #: (String, Array[String]) -> String?
      def list_section(title, items) = Reports::Markup.section(title, nil, [Reports::Markup.list(items)])

      # Those that the page's scripts fill.
      #: () -> String
      def drawn_sections = File.read(File.join(Reports::Document::ASSETS, "profile.html"), encoding: "UTF-8")
    end
  end
end
