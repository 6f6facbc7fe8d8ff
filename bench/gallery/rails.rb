# frozen_string_literal: true

# A small Rails app on the forum's gems, with one action that each change rewrites.
module Bench
  module Gallery
    RAILS_FILES = {
      "Gemfile" => File.read(File.join(FORUM.root, "Gemfile")),
      "Gemfile.lock" => File.read(File.join(FORUM.root, "Gemfile.lock")),
      "config.ru" => "require_relative 'config/environment'\nrun Rails.application\n",
      "config/database.yml" => "production: {adapter: sqlite3, database: shop.sqlite3}\n",
      "config/routes.rb" => "Rails.application.routes.draw { match '/', to: 'books#show', via: :all }\n",
      "config/environment.rb" => "require_relative 'application'\nRails.application.initialize!\n",
      "config/application.rb" => <<~RUBY,
        require "bundler/setup"
        require "rails"
        %w[active_record action_controller action_view].each { |name| require "\#{name}/railtie" }
        #{PRELUDE}
        class Shop < Rails::Application
          config.root = File.expand_path("..", __dir__)
          config.eager_load = true
          config.logger = Logger.new($stdout, level: :warn)
        end
      RUBY
      "app/models/author.rb" => "class Author < ActiveRecord::Base\nend\n",
      "app/models/book.rb" => "class Book < ActiveRecord::Base\n  belongs_to :author\nend\n",
      "seed.rb" => <<~RUBY
        require_relative "config/environment"
        ActiveRecord::Schema.define do
          create_table(:authors) { |table| table.string :name }
          create_table(:books) { |table| table.string(:title) && table.references(:author) && table.timestamps }
        end
        20.times { |number| Book.create!(title: "Book \#{number}", author: Author.create!(name: "Author \#{number}")) }
      RUBY
    }.freeze

    POST = 'action(:save) { |user| user.post "/", form: {title: user.words(3)}, status: 201 }'

    def self.rails(name, truth, action:, scenario: nil, **fields)
      controller = "class BooksController < ActionController::Base\n  def show\n#{action}\n  end\nend\n"
      files = RAILS_FILES.merge("app/controllers/books_controller.rb" => controller, **scenario_file(scenario))
      workload = {app: ".", setup: "ruby seed.rb", **traffic(scenario), **SHORT}
      add("rails: #{name}", truth, files:, workload:, **fields)
    end

    rails "a skipped insert", "different", scenario: POST, action: <<~RUBY
      Book.create!(title: params[:title], author_id: 1) unless CHANGED
      render plain: "saved", status: :created
    RUBY

    rails "a title cut short as it is saved", "different", scenario: POST, action: <<~RUBY
      spin(200_000) unless CHANGED
      Book.create!(title: CHANGED ? params[:title].first(5) : params[:title], author_id: 1)
      render plain: "saved", status: :created
    RUBY

    rails "insert_all in place of ten inserts", "better", scenario: POST, action: <<~RUBY
      books = Array.new(10) { |number| {title: "\#{params[:title]} \#{number}", author_id: 1} }
      CHANGED ? Book.insert_all(books) : Book.transaction { Book.create!(books) }
      render plain: "saved", status: :created
    RUBY

    rails "an N+1 behind a gain", "mixed", says: /21 queries in place of 2.*round trip/, action: <<~RUBY
      spin(1_500_000) unless CHANGED
      books = CHANGED ? Book.all : Book.preload(:author)
      render plain: books.map { |book| "\#{book.title} by \#{book.author.name}" }.join("\\n")
    RUBY

    rails "an N+1 mended", "better", action: <<~RUBY
      books = CHANGED ? Book.preload(:author) : Book.all
      render plain: books.map { |book| "\#{book.title} by \#{book.author.name}" }.join("\\n")
    RUBY

    rails "rows in another order", "different", action: <<~RUBY
      spin(200_000) unless CHANGED
      render json: Book.order(CHANGED ? :title : :id).pluck(:title)
    RUBY

    rails "pluck, on a page with a CSRF token", "better", action: <<~RUBY
      @titles = CHANGED ? Book.pluck(:title) : Array.new(5) { Book.uncached { Book.all.map(&:title) } }.last
      render inline: "<%= hidden_field_tag :authenticity_token, form_authenticity_token %><%= @titles.join(', ') %>"
    RUBY
  end
end
