# Turns what a user typed into HTML that is safe to show.
module Markdown
  TAGS = %w[a blockquote br code em h1 h2 h3 h4 hr li ol p pre strong ul].freeze
  ATTRIBUTES = %w[href title].freeze

  def self.render(text)
    html = Kramdown::Document.new(text, auto_ids: false, syntax_highlighter: nil).to_html
    Rails::HTML5::SafeListSanitizer.new.sanitize(html, tags: TAGS, attributes: ATTRIBUTES)
  end
end
