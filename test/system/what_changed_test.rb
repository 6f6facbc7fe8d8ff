# frozen_string_literal: true

require "test_helper"

module Railgauge
  class WhatChangedTest < Test
    include CommandCase
    include JobApps
    include OtherRubies
    include SmallRails
    include TracedPrograms

    CONTROLLER = "app/controllers/pages_controller.rb"
    VIEW = "app/views/pages/show.html.erb"
    JOB = "app/jobs/count_job.rb"
    PAGE = File.read(File.join(ROOT, "test/fixtures/changes/page.html.erb"))
    FILES = {
      "config/routes.rb" => "Rails.application.routes.draw { root 'pages#show'; get 'old/:id', to: 'pages#old' }\n",
      "app/models/author.rb" => "class Author < ActiveRecord::Base; end\n",
      "app/models/post.rb" => "class Post < ActiveRecord::Base\n  belongs_to :author\nend\n",
      JOB => "class CountJob < ActiveJob::Base\n  def perform\n    Post.count\n  end\nend\n",
      VIEW => "<%= @posts.map { |post| post.author.name }.join %>\n",
      "app/views/pages/old.html.erb" => "<p>Old</p>\n",
      "test/controllers/pages_controller_test.rb" => "assert true\n",
      CONTROLLER => <<~RUBY,
        class PagesController < ActionController::Base
          def show
            Author.where(name: "private").count
            @posts = Post.order(:id)
              .includes(:author)
              .limit(5)
            CountJob.perform_later
          end

          def old
            @post = Post.first
          end
        end
      RUBY
      "db/seed.rb" => <<~RUBY
        require_relative "../config/environment"
        Post.connection.create_table(:authors) { |table| table.string :name }
        Post.connection.create_table(:posts) { |table| table.integer :author_id }
        [1, 2, 3, 4, 4].each { |id| Post.create!(author: Author.find_or_create_by!(id:, name: "Ann")) }
      RUBY
    }.freeze

    def test_a_rails_app_with_bootsnap_eager_loading_workers_and_jobs
      blog
      branch("loop", VIEW => PAGE) do
        edit(CONTROLLER, "      .includes(:author)\n" => "", "class" => "# Pages.\n\nclass", "first" => "last")
        edit(JOB, "Post.count" => "3.times { |id| Post.exists?(id) }")
      end
      branch("unreached", "app/views/pages/old.html.erb" => "<p>Older</p>\n", "README.md" => "A blog.\n") do
        edit(CONTROLLER, "first" => "last", "limit(5)" => "limit(5) # Few.")
        edit("test/controllers/pages_controller_test.rb", "true" => "1")
      end
      looping, unreached = with_driver { |driver| driver.pilot(attempt: 0) }.changes

      assert_queries_of(looping)
      assert_lines_of(looping)
      assert_empty unreached.queries
      assert_equal [CONTROLLER, "app/views/pages/old.html.erb"], unreached.unrun_files
      expected = [[], ["GET /old/:id"], ["test/controllers/pages_controller_test.rb"]]
      assert_equal [expected] * 2, unreached.lines.map { |own| [own.ran, own.routes, own.tests] }
    end

    def test_a_script_on_sequel_with_its_library_above_it
      write("shop/bench/Gemfile", %(source "https://rubygems.org"\ngem "sequel"\n))
      write("shop/bench/main.rb", "require 'sequel'\nrequire_relative '../lib/shop'\nrun_benchmark { Shop.list }\n")
      write("shop/lib/shop.rb", <<~RUBY)
        module Shop
          DB = Sequel.mock
          def self.list
            DB[:items].where(id: [1, 2, 3]).all
          end

          def self.other = 1
        end
      RUBY
      git("init", "-qb", "main")
      commit
      branch("loop") { edit("lib/shop.rb", /DB.*all/ => "3.times { DB[:items].first(id: 7) }") }
      branch("unreached") { edit("lib/shop.rb", "= 1" => "= 2") }
      workload = {script: "shop/bench/main.rb", iterations: 20, warmup: 2, ignore: "all"}
      variants = %w[main loop unreached].to_h { |ref| [ref, {ref:}] }
      write("railgauge.yml", JSON.generate({rounds: {exactly: 2}, workloads: {list: workload}, variants:}))
      report = railgauge("run", "--out", "run", "--format", "json").json

      assert_equal [["SELECT * FROM items WHERE (id = ?) LIMIT ?", "../lib/shop.rb", 4, 0, 3],
        ["SELECT * FROM items WHERE (id IN (?))", "../lib/shop.rb", 4, 1, 0]],
        report["query_changes"].map { |change| change.values_at("sql", "file", "line", "baseline", "count") }
      assert_equal [["loop", "../lib/shop.rb", [4], []], ["unreached", "../lib/shop.rb", [], [7]]],
        report["changed_lines"].map(&:values)
      unrun = report["caveats"].select { |caveat| caveat["code"] == "change_not_run" }
      assert_equal ["unreached"], unrun.map { |caveat| caveat["variant"] }
      assert_match(/\ANone of the lines that differ between main and unreached ran/, railgauge("report", "run").out)
    end

    def test_each_ruby_tells_the_same_or_nothing
      write("app/main.rb", File.read(SHAPES))
      assert_nil footprint_of("app", ["main.rb"], ruby: ruby("2.3")).marks
      %w[2.6 3.2 3.3 3.4 4.0].each do |version|
        assert_fates "main.rb", footprint_of("app", ["main.rb"], ruby: ruby(version))
      end
    end

    private

    def blog
      config = "require 'active_job/railtie'; config.eager_load = true; config.enable_reloading = false"
      folder = rails("", config:)
      File.write("#{folder}/Gemfile", "gem 'activejob', '~> 7.2.2'\n", mode: "a")
      FILES.each { |path, text| write("shop/#{path}", text) }
      edit("config/application.rb", %(require "rails") => %(require "bootsnap/setup"\nrequire "rails"))
      git("init", "-qb", "main")
      commit
      variants = "{main: {ref: main}, loop: {ref: loop}, unreached: {ref: unreached}}"
      shop_experiment("setup: ruby db/seed.rb, ignore: all, server: {workers: 2, preload: true}", variants:)
    end

    def branch(name, files = {})
      git("checkout", "-qb", name, "main")
      files.each { |path, text| write("shop/#{path}", text) }
      yield
      commit
      git("checkout", "-q", "main")
    end

    def edit(path, replacements)
      text = File.read("#{scratch}/shop/#{path}")
      write("shop/#{path}", replacements.reduce(text) { |edited, (old, new)| edited.sub(old, new) })
    end

    # One author has two posts, so Rails has the fifth query in its cache.
    def assert_queries_of(trace)
      action, = trace.queries
      assert_equal ["/", 4, 9], [action.action, action.baseline, action.count]
      assert_equal [
        ['SELECT "authors".* FROM "authors" WHERE "authors"."id" = ? LIMIT ?', "#{VIEW}:10", 0, 4],
        ['SELECT ? AS one FROM "posts" WHERE "posts"."id" = ? LIMIT ?', "#{JOB}:3", 0, 3],
        ['SELECT "authors".* FROM "authors" WHERE "authors"."id" IN (?)', "#{VIEW}:1", 1, 0],
        ['SELECT COUNT(*) FROM "posts"', "#{JOB}:3", 1, 0]
      ], action.changes.map { |change| [change.sql, change.place, change.baseline, change.count] }
    end

    def assert_lines_of(trace)
      lines = trace.lines.to_h { |own| [own.file, [own.ran, own.missed]] }
      assert_equal({CONTROLLER => [[6], [12]], JOB => [[3], []]}, lines.except(VIEW))
      %w[ran missed].zip(lines.fetch(VIEW)) do |fate, found|
        marked = PAGE.lines.each.with_index(1).select { |text, _| text.match?(/# \w+/) }
        assert_equal marked.select { |text, _| text.include?("# #{fate}") }.map(&:last), found & marked.map(&:last)
      end
      assert_empty trace.unrun_files
    end
  end
end
