# frozen_string_literal: true

require "test_helper"

module Railgauge
  class AuditTest < Test
    include CommandCase
    include SmallRails
    include MysqlCase

    MODELS = <<~RUBY
      class Shelf < ActiveRecord::Base
        has_many :books
        has_many :first_books, -> { limit(1) }, class_name: "Book"
        scope :front, -> { order(:id).limit(30) }
      end

      class Book < ActiveRecord::Base
        belongs_to :shelf
        belongs_to :author
      end

      class Author < ActiveRecord::Base
      end
    RUBY
    SEEDS = <<~RUBY
      require "./config/environment"
      FileUtils.mkdir_p("storage")
      ActiveRecord::Schema.verbose = false
      ActiveRecord::Schema.define do
        create_table(:shelves) { |t| t.string :name }
        create_table(:authors) { |t| t.string :name }
        create_table(:books) { |t| t.references :shelf; t.references :author; t.integer :code; t.string :title }
      end
      [Shelf, Author].each { |model| model.insert_all((1..60).map { |id| {name: "n\#{id}"} }) }
      count = Integer(ENV.fetch("BOOKS", 60))
      (1..count).each_slice(10_000) do |ids|
        Book.insert_all(ids.map { |id| {shelf_id: id % 60 + 1, author_id: id % 60 + 1, code: id, title: "t\#{id}"} })
      end
    RUBY
    FINDS_BY_CODE = <<~RUBY
      Book.create!(code: 0, title: "new") if request.query_string == "write"
      render plain: Book.where(code: -1).exists?.to_s
    RUBY
    INDEX = "add_index :books, :code"

    def test_preloads_are_proven_apply_and_leave_the_app_as_it_was
      root = library(<<~RUBY)
        shelves = Shelf.front
        names = shelves.flat_map { |shelf| shelf.books.map { |book| book.author.name } }
        titles = Author.limit(60).map { |author| author.name } + Shelf.first(5).map { |shelf| shelf.first_books.first.title }
        render plain: (names + titles).join(Book.where(id: 1..60).length.to_s)
      RUBY
      before = contents(root)
      found = audit("database_latency: 1ms")
      fix = found["fixes"].first
      assert_equal ["repeated_query", "app/controllers/pages_controller.rb", 3], fix.values_at("code", "file", "line")
      assert_operator fix.dig("comparison", "ratio"), :<, 0.7
      assert_equal before, contents(root)

      assert system("git", "apply", fix["patch"], chdir: root)
      assert_includes File.read("#{root}/#{fix["file"]}"), "shelves = Shelf.front.preload(books: :author)\n"
      others = found["fixes"].drop(1) + found["findings"]
      assert_nil others.find { |entry| entry["line"] == 5 && entry["patch"] }
      assert_includes others.map { |entry| entry.values_at("code", "line") }, ["counted_rows", 6]
      assert_includes File.read("#{scratch}/out/audit.html"), "preload(books: :author)"
    end

    def test_a_patch_that_changes_the_page_or_breaks_it_is_listed_as_tried
      library(<<~RUBY)
        shown, needed = Array.new(2) { Book.all }
        count = shown.length
        count += needed.length
        raise "not loaded" unless needed.loaded?
        render plain: "\#{count} \#{shown.loaded?}"
      RUBY
      found = audit("env: {BOOKS: 1000}")
      assert_empty found["fixes"]
      changed, broken = found["findings"].select { |finding| finding["patch"] }.sort_by { |finding| finding["line"] }
      assert_match(%r{\Ait changes the body of /: - 2000 true\s+\+ 2000 false}, changed["reason"])
      assert_match(/\Ait failed: .*500/, broken["reason"])
    end

    def test_what_grows_with_the_data_comes_first_and_its_index_has_a_cost_to_writes
      library(FINDS_BY_CODE)
      found = audit("rows: {books: 200_000}", paths: "[/, '/?write']")
      assert_equal [%w[time]] * 2, found["growth"].map { |action| action["growing"] }
      fix = found["fixes"].first
      assert_equal ["missing_index", 4, true], fix.values_at("code", "line", "grows")
      assert_includes File.read(fix["patch"]), "#{INDEX}\n"
      assert_equal ["/?write"], fix["writes"].map { |write| write["action"] }
      assert_equal "grows_with_data", found["findings"].first["code"]
    end

    def test_an_index_is_built_concurrently_on_postgresql
      need("PostgreSQL", PostgresServer.programs)
      PostgresServer.open do |server|
        server.query("CREATE DATABASE shop")
        library(FINDS_BY_CODE, database: "{url: '#{server.url("shop")}'}")
        fix = audit("env: {BUNDLE_WITH: postgresql}, rows: {books: 200_000}")["fixes"].first
        assert_includes File.read(fix["patch"]), "#{INDEX}, algorithm: :concurrently\n"
        assert_empty server.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'", database: "shop")
      end
    end

    def test_an_index_is_built_in_place_on_mysql
      use_server(:mysql)
      library(FINDS_BY_CODE, database: "{url: '#{shop_url}'}", gems: %w[mysql2])
      fix = audit("rows: {books: 50_000}")["fixes"].first
      assert_includes File.read(fix["patch"]), "#{INDEX}, algorithm: :inplace\n"
      assert_empty in_shop("SHOW TABLES")
    end

    private

    def library(action, **options)
      write("shop/config/initializers/models.rb", MODELS)
      write("shop/seeds.rb", SEEDS)
      rails(action, **options)
    end

    # The gains are far beyond the margin, so that a busy machine changes no verdict.
    def audit(settings, paths: "/")
      write("railgauge.yml", <<~YAML)
        rounds: 8
        workloads:
          shop: {app: shop, paths: #{paths}, mode: latency, actions: 40, warmup: 20, setup: ruby seeds.rb, #{settings}}
        variants: {plain: }
      YAML
      railgauge("audit", "--out", "out", "--format", "json", "--margin", "10%").json
    end
  end
end
