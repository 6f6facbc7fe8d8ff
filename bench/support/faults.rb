# frozen_string_literal: true

require "fileutils"

module Bench
  # Faults to plant in a copy of the forum, whose pages are made longer first.
  module Faults
    # Each change is a file, a text of it, and what replaces that. `place` is a file and a text of the fault's line.
    Fault = Struct.new(:name, :code, :patched, :changes, :place, keyword_init: true) do
      def at?(entry, root)
        file, text = place
        line = File.readlines(File.join(root, file)).index { |content| content.include?(text) } + 1
        entry.values_at("code", "file", "line") == [code, file, line]
      end
    end

    TOPICS = "app/controllers/topics_controller.rb"
    INDEX = "app/views/topics/index.html.erb"
    SHOW = "app/views/topics/show.html.erb"
    SEARCH = "app/models/search.rb"
    LONGER_PAGES = [
      ["app/models/topic.rb", "PER_PAGE = 5", "PER_PAGE = 20"],
      ["app/models/post.rb", "PER_PAGE = 5", "PER_PAGE = 11"],
      [SEARCH, "RESULTS = 5", "RESULTS = 20"]
    ].freeze
    RAKEFILE = "require_relative 'config/application'\nRails.application.load_tasks\n"

    def self.in_view(name, code, view, erb, patched: false, at: erb.lines.first.chomp)
      Fault.new(name:, code:, patched:, changes: [[view, "<nav>", "#{erb}\n<nav>"]], place: [view, at])
    end

    def self.without(name, code, file, text, place:) = Fault.new(name:, code:, patched: true, changes: [[file, text, ""]], place:)

    GROUPS = [
      [
        without("belongs_to", "repeated_query", TOPICS, ".preload(:category, :user)", place: [TOPICS, "@topics = "]),
        without("no index on posts", "missing_index", "db/schema.rb", "t.index %i[topic_id number], unique: true",
          place: [SHOW, "render @posts"]),
        in_view("exceptions", "exceptions", SHOW, "<%= (1..150).sum { |n| Integer(n.to_s + 'x') rescue 0 } %>"),
        in_view("large strings", "large_strings", INDEX, "<%= (1..60).inject('') { |all, _| all + 'x' * 4000 }.size %>")
      ],
      [
        without("nested", "repeated_query", SEARCH, ".preload(:user, topic: :category)", place: [SEARCH, "@posts ||="]),
        in_view("partial in a loop", "partial_in_loop", SHOW, <<~ERB, patched: true, at: 'render "number"'),
          <% (1..120).each do |number| %>
            <%= render "number", number: number %>
          <% end %>
        ERB
        in_view("rows counted", "counted_rows", INDEX, "<%= Post.where(number: 1..3).length %>", patched: true),
        in_view("a count for each row", "repeated_query", INDEX, "<%= @topics.sum { |topic| topic.posts.count } %>")
      ],
      [
        in_view("has_many", "repeated_query", INDEX, <<~ERB, patched: true),
          <% User.order(:id).limit(40).each do |user| %>
            <%= user.topics.map(&:title).max %>
          <% end %>
        ERB
        without("through an association", "repeated_query", TOPICS, ".preload(:user)", place: [TOPICS, "@posts = "]),
        without("no index on words", "missing_index", "db/schema.rb", ", primary_key: %i[word post_id]",
          place: [SEARCH, "SearchTerm.where"]),
        in_view("no limit", "unbounded_query", INDEX, "<%= Topic.all.max_by { |topic| topic.title.size }.id %>")
      ]
    ].freeze

    def self.plant(faults, root)
      FileUtils.cp_r("#{FORUM.root}/.", root)
      File.write("#{root}/Rakefile", RAKEFILE)
      File.write("#{root}/app/views/topics/_number.html.erb", "<i><%= number %></i>\n")
      (LONGER_PAGES + faults.flat_map(&:changes)).each do |file, old, new|
        text = File.read(File.join(root, file))
        raise "#{file} lacks #{old}" unless text.include?(old)

        File.write(File.join(root, file), text.sub(old) { new })
      end
    end
  end
end
