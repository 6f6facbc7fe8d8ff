# frozen_string_literal: true

require "test_helper"

module Railgauge
  class AuditPatchesTest < Test
    Surveyed = Profiles::Surveyed

    def test_a_preload_follows_the_call_that_builds_the_relation
      {
        ["@a = Topic.latest.page(page).load", "page"] => "@a = Topic.latest.page(page).preload(:user).load",
        ["Topic.where(id: Post.where(a: 1)).each {}", "where"] => "Topic.where(id: Post.where(a: 1)).preload(:user).each {}",
        ["Topic.where.not(a: 1)", "where"] => "Topic.preload(:user).where.not(a: 1)",
        ["Topic.order :id", "order"] => "Topic.preload(:user).order :id",
        ["@topic&.posts", "posts"] => "@topic&.posts&.preload(:user)",
        ["é = latest # latest", "latest"] => "é = latest.preload(:user) # latest"
      }.each { |(code, name), patched| assert_equal patched, preloaded(code, name) }
    end

    def test_a_preload_comes_before_a_finder
      assert_equal "Post.preload(:user).find(ids)", preloaded("Post.find(ids)", "find", gives_relation: false)
    end

    def test_a_preload_is_put_on_its_own_line_of_a_chain_and_into_a_template
      assert_equal "Topic\r\n  .latest.preload(:user)\r\n  .to_a", preloaded("Topic\r\n  .latest\r\n  .to_a", "latest", line: 2)
      assert_equal "posts <%= render a.posts.preload(:user) %>", preloaded("posts <%= render a.posts %>", "posts", file: "a.erb")
    end

    def test_a_file_of_another_language_gets_no_preload
      assert_equal "= a.posts", preloaded("= a.posts", "posts", file: "a.haml")
    end

    def test_nested_associations_are_written_as_rails_reads_them
      paths = [%w[topic], %w[topic category], %w[user], %w[a b c], %w[d e], %w[d f g]]
      assert_equal ":user, topic: :category, a: {b: :c}, d: [:e, f: :g]", Audit::Patches::Preload.arguments(paths)
    end

    def test_rows_are_counted_or_tested_by_the_database
      {
        "a.posts.length" => "a.posts.size", "a.posts.present?" => "a.posts.any?", "a.posts.blank?" => "a.posts.empty?",
        "a.posts.to_a.count" => "a.posts.size", "a.posts.load.none?" => "a.posts.empty?", "@all.length" => "@all.size"
      }.each { |code, patched| assert_equal patched, counted(code) }
    end

    def test_a_count_is_left_alone_where_it_could_mean_something_else
      ["@all.present?", "a.title.length", "a&.posts.blank?", "a.posts.to_a.count(&:new?)", "a.posts.length + b.posts.length"]
        .each { |code| assert_equal code, counted(code) }
    end

    def test_a_loop_around_a_partial_becomes_a_collection
      collection = %(<ul><%= render partial: "row", collection: @rows, as: :item)
      {
        %(render "row", item: row) => "#{collection} %></ul>",
        %(render(partial: "row", locals: {item: row})) => "#{collection} %></ul>",
        %(render "row", item: row, wide: true, user: a.b) => "#{collection}, locals: {wide: true, user: a.b} %></ul>",
        %(render row) => "<ul><%= render @rows %></ul>"
      }.each { |render, patched| assert_equal patched, collected(loop_around("<%= #{render} %>")) }
      assert_equal %(<ul><%= render partial: "row", collection: @rows, as: :row %></ul>),
        collected(loop_around(%(<%= render "row", row: %>)))
    end

    def test_a_loop_that_does_more_stays
      [
        %(<li><%= render row %></li>), %(<%= render row if row.shown? %>), %(<%= render "row", item: row, id: row.id %>),
        %(<%= render "row", item: row, odd: cycle(1, 2) %>), %(<%= render row.name, item: row %>), %(<% render row %>),
        %(<%= render "row", item: row, **more %>), %(<%= render partial: "row", locals: {item: row}, layout: "box" %>)
      ].each { |body| assert_equal loop_around(body), collected(loop_around(body)) }
    end

    def test_an_index_has_the_equal_columns_and_then_the_order_or_a_range
      {
        %(WHERE "posts"."topic_id" = ? ORDER BY "posts"."number" ASC LIMIT ? OFFSET ?) => %w[topic_id number],
        %(WHERE `posts`.`topic_id` IN (?) AND (number > ?)) => %w[topic_id number],
        %(WHERE (topic_id = ?) ORDER BY "posts"."id" ASC LIMIT ?) => %w[topic_id],
        %(ORDER BY number DESC LIMIT ?) => %w[number],
        %(WHERE "posts"."topic_id" = ? ORDER BY "posts"."number" ASC) => %w[topic_id],
        %(INNER JOIN "topics" ON "topics"."id" = "posts"."topic_id" WHERE "topics"."number" = ?) => %w[topic_id]
      }.each { |clauses, columns| assert_equal columns, Audit::Patches::IndexColumns.new(scan(clauses)).to_a, clauses }
    end

    def test_no_index_is_chosen_that_exists_or_could_not_help
      [
        %(WHERE "posts"."user_id" = ?), %(WHERE "posts"."hidden" = ?), %(WHERE "posts"."topic_id" != ?), "",
        %(WHERE (LOWER(title) = ?)), %(WHERE (topic_id = ? OR number = ?)), %(WHERE title LIKE ?), %(ORDER BY RANDOM() LIMIT ?)
      ].each { |clauses| assert_empty Audit::Patches::IndexColumns.new(scan(clauses)).to_a, clauses }
    end

    def test_a_migration_does_not_stop_writes
      edits = %w[postgresql mysql].map do |database|
        Audit::Patches::IndexMigration.new(scan("").with(database:), %w[topic_id number]).edit(version: "7", rails: "7.2")
      end
      assert_equal "db/migrate/7_add_index_to_posts_on_topic_id_and_number.rb", edits.first.path
      assert_equal <<~RUBY, edits.first.text
        class AddIndexToPostsOnTopicIdAndNumber < ActiveRecord::Migration[7.2]
          disable_ddl_transaction!

          def change
            add_index :posts, [:topic_id, :number], algorithm: :concurrently
          end
        end
      RUBY
      assert_includes edits.last.text, "algorithm: :inplace"
    end

    def test_a_migration_comes_just_after_the_last_one_and_the_schema
      write("db/migrate/9_old.rb", "")
      assert_equal "11", Audit::Patches::IndexMigration.version(scratch, 2)
      write("db/schema.rb", "ActiveRecord::Schema[7.2].define(version: 2024_12_31_235959) do")
      assert_equal "20250101000001", Audit::Patches::IndexMigration.version(scratch, 2)
    end

    private

    def sources_with(file, code)
      write(file, code)
      Audit::Sources.new(scratch)
    end

    def applied(code, edits) = Search::Code::Edit.apply(code, edits).force_encoding("UTF-8")

    def preloaded(code, name, file: "a.rb", line: 1, gives_relation: true)
      site = Surveyed::Site.new(file:, line:, names: [name], gives_relation:)
      applied(code, Audit::Patches::Preload.new(sources_with(file, code), site).edits([%w[user]]))
    end

    def counted(code)
      sites = [Surveyed::Site.new(file: "a.rb", line: 1, names: %w[posts], gives_relation: true)]
      figures = {limited: false, countable: true, used: false, times: 1, rows: 9, seconds: 0.1}
      load = Surveyed::Load.new(file: "a.rb", line: 1, model: "Post", sites:, **figures)
      applied(code, Audit::Patches::Count.new(sources_with("a.rb", code), load).edits)
    end

    def loop_around(body) = "<ul><% @rows.each do |row| %>\n  #{body}\n<% end %></ul>"

    def collected(code) = applied(code, [Audit::Patches::Collection.new(Search::Code::Source.new("a.erb", code), 2).edit].compact)

    def scan(clauses)
      columns = %w[id topic_id user_id number].to_h { |name| [name, "integer"] }.merge("hidden" => "boolean", "title" => "string")
      Surveyed::Scan.new(
        sql: %(SELECT "posts".* FROM "posts" #{clauses}), database: "sqlite", table: "posts", rows: 1000, columns:,
        indexes: [%w[id], %w[user_id number]], migrations: "db/migrate"
      )
    end
  end
end
