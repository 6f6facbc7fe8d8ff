# frozen_string_literal: true

module Railgauge
  module Reports
    # The shell of a page that opens from disk, with no network. Its chart libraries come from the vega gem.
    module Document
      ASSETS = File.join(ROOT, "page") #: String
      # Vega compiles its expressions, which is what needs `unsafe-eval`.
      POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline' 'unsafe-eval'" #: String

      # `own` names the page's own script.
      #: (title: String, body: String, libraries: Array[String], own: String) -> String
      def self.page(title:, body:, libraries:, own:)
        <<~HTML
          <!DOCTYPE html>
          <html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
          <meta http-equiv="Content-Security-Policy" content="#{POLICY}"><link rel="icon" href="data:,">
          #{Markup.text("title", "#{title} · Railgauge")}<style>#{read(ASSETS, "report.css")}</style></head>
          <body><main>#{body}</main>
          #{[*library_code(libraries), read(ASSETS, "#{own}.js")].map { |code| "<script>#{code}</script>" }.join("\n")}</body></html>
        HTML
      end

      #: (Array[String]) -> Array[String]
      def self.library_code(libraries)
        gem = Gem::Specification.find_by_name("vega").full_gem_path
        notices = libraries.map { |name| read(gem, "licenses/LICENSE-#{name}.txt") }.uniq.join("\n")
        ["/*\n#{notices}*/", *libraries.map { |name| read(gem, "vendor/assets/javascripts/#{name}.js").gsub(/^ +/, "") }]
      end

      #: (String, String) -> String
      def self.read(folder, name) = File.read(File.join(folder, name), encoding: "UTF-8")
      private_class_method :library_code, :read
    end
  end
end
