# frozen_string_literal: true

module Railgauge
  module Reports
    # The shell of a page that opens from disk, with no network. Its chart libraries come from the vega gem.
    module Document
      ASSETS = File.join(ROOT, "page") #: String
      # Vega compiles its expressions, which is what needs `unsafe-eval`.
      POLICY = [
        "default-src 'none'", "img-src data:", "style-src 'unsafe-inline'", "script-src 'unsafe-inline' 'unsafe-eval'"
      ].join("; ") #: String

      # `own` names the page's own scripts.
      #: (title: String, body: String, libraries: Array[String], own: Array[String]) -> String
      def self.page(title:, body:, libraries:, own:)
        viewport = %(<meta name="viewport" content="width=device-width, initial-scale=1">)
        own_code = own.map { |name| read(ASSETS, "#{name}.js") }
        scripts = [*library_code(libraries), *own_code].map { |code| "<script>#{code}</script>" }
        <<~HTML
          <!DOCTYPE html>
          <html lang="en"><head><meta charset="utf-8">#{viewport}
          <meta http-equiv="Content-Security-Policy" content="#{POLICY}"><link rel="icon" href="data:,">
          #{Markup.text("title", "#{title} · Railgauge")}<style>#{read(ASSETS, "report.css")}</style></head>
          <body><main>#{body}</main>
          #{scripts.join("\n")}</body></html>
        HTML
      end

      # A page whose figures page/report.js draws. It gives out its colours in the order of `variants`.
      #: (title: String, parts: Array[String?], variants: Array[String]) -> String
      def self.page_with_charts(title:, parts:, variants:)
        variant_data = %(<div id="variants" hidden>#{Markup.data(variants)}</div>)
        body = [*parts.compact, variant_data].join("\n")
        page(title:, body:, libraries: %w[vega vega-lite vega-embed], own: %w[report_charts report])
      end

      # Their licences, then their code without its indentation.
      #: (Array[String]) -> Array[String]
      def self.library_code(libraries)
        folder = Gem::Specification.find_by_name("vega").full_gem_path
        licences = libraries.map { |name| read(folder, "licenses/LICENSE-#{name}.txt") }.uniq
        code = libraries.map { |name| read(folder, "vendor/assets/javascripts/#{name}.js").gsub(/^ +/, "") }
        ["/*\n#{licences.join("\n")}*/", *code]
      end

      #: (String, String) -> String
      def self.read(folder, name) = File.read(File.join(folder, name), encoding: "UTF-8")

      private_class_method :library_code, :read
    end
  end
end
