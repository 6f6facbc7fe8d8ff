# frozen_string_literal: true

require "test_helper"
require "socket"

module Railgauge
  # The railgauge/seeds.rb that `init` writes, on an app whose models make it hard.
  class SeedsTest < Test
    include CommandCase
    include SmallRails

    ACCOUNTS = %w[railgauge1 railgauge2 railgauge3 railgauge4].freeze
    TEMPLATE = Onboarding::Sources::SeedsSource::TEMPLATE

    def test_rows_are_valid_visible_spread_and_repeatable_and_what_fails_is_named
      TCPServer.open("127.0.0.1", 0) do |geocoder|
        address = "127.0.0.1:#{geocoder.addr[1]}"
        settings = {allow: [notes, address], env: {"GEOCODER" => "http://#{address}/"}}
        first_day = Time.now.utc.to_date
        make_app("render plain: Post.count")
        first = seed(**settings)
        assert_equal :wait_readable, geocoder.accept_nonblock(exception: false), "a callback's call got out"
        assert_accounts
        assert_posts
        assert_children
        assert_sources
        assert_problems_named
        assert_equal first, seed(**settings) if first_day == Time.now.utc.to_date
      end
    end

    def test_pages_over_empty_tables_get_a_caveat_and_never_see_the_lent_gems
      make_app("raise 'lent' if $LOAD_PATH.any?(/factory_bot/); Post.all.load; User.count")
      write("shop/railgauge/seeds.rb", File.read(TEMPLATE).sub("except: []", "except: %w[posts places comments]"))
      done = railgauge("run", shop_experiment("setup: ruby railgauge/seeds.rb"), "--format", "json")
      caveat = done.json["caveats"].find { |one| one["code"] == "empty_tables" }
      assert_includes caveat.fetch("message"), "read empty tables (posts)"
    end

    def test_devise_by_username_with_an_email_that_defaults_to_blank_and_users_of_several_kinds
      rails("", config: 'require "devise"', gems: %w[devise])
      write("shop/config/initializers/devise.rb", 'require "devise/orm/active_record"')
      write("shop/app/models/member.rb", <<~RUBY)
        class Member < ActiveRecord::Base
          devise :database_authenticatable, :confirmable, :lockable, authentication_keys: [:username]
          def send_devise_notification(*) = nil
        end
      RUBY
      %w[Coach Student].each { |kind| write("shop/app/models/#{kind.downcase}.rb", "class #{kind} < Member; end") }
      migration(1, <<~RUBY)
        create_table(:members) do |t|
          t.string :username, :email, :encrypted_password, null: false, default: ""
          t.string :type, :confirmation_token, :unconfirmed_email, :unlock_token
          t.datetime :confirmed_at, :confirmation_sent_at, :locked_at
          t.integer :failed_attempts, null: false, default: 0
          t.index :email, unique: true
        end
      RUBY
      write("shop/facts.rb", <<~RUBY)
        require_relative "config/environment"
        members = #{ACCOUNTS}.map { |username| Member.find_for_authentication(username:) }
        facts = members.map { _1.valid_password?("Railgauge-sample-1") && _1.active_for_authentication? && _1.type }
        File.write(ARGV.fetch(0), facts.to_json)
      RUBY
      assert_equal %w[Student] * 4, seed
    end

    private

    def make_app(action)
      rails(action, config: 'require "active_job/railtie"', gems: %w[activejob])
      File.write("#{scratch}/shop/Gemfile", "gem 'factory_bot', group: :test\n", mode: "a")
      FileUtils.cp_r("#{ROOT}/test/fixtures/seeding/.", "#{scratch}/shop")
      write("shop/config/routes.rb", <<~RUBY)
        Rails.application.routes.draw do
          root "pages#show"
          resources :posts, :boards
        end
      RUBY
    end

    def seed(**settings)
      file = "#{notes}/facts.json"
      setup = [["ruby", TEMPLATE], ["ruby", "facts.rb", file]]
      workload = Onboarding::Outline.new("#{scratch}/shop").workload.with(setup:, allow: [notes], **settings)
      experiment = Experiment.new(name: "seeds", workloads: [workload], variants: [Variant.new(name: "a")])
      @told = []
      Measuring::App::Driver.open(workload, experiment, notify: ->(text, **) { @told << text }, &:prepare)
      @facts = JSON.parse(File.read(file))
    end

    def rows(table) = @facts.fetch("tables").fetch(table)

    def column(table, name) = rows(table).map { |row| row.fetch(name) }

    def accounts = rows("users").select { |user| ACCOUNTS.include?(user["username"]) }

    def account_ids = accounts.map { |user| user["id"] }

    def assert_accounts
      assert_equal ACCOUNTS, @facts["signed_in"]
      assert_equal ACCOUNTS.map { |name| "#{name}@example.com" }, accounts.map { |user| user["email"] }
      assert_equal [[true, nil, 0]], accounts.map { [!_1["confirmed_at"].nil?, _1["locked_at"], _1["admin"]] }.uniq
      assert_equal 4, accounts.filter_map { |user| user["api_token"] }.uniq.size
      assert_empty rows("bans")
    end

    def assert_posts
      assert_operator rows("posts").size, :>=, 30
      assert_equal 0, @facts["invalid_posts"]
      assert_equal [[1], [nil]], [column("posts", "status").uniq, column("posts", "deleted_at").uniq]
      assert_operator column("posts", "expires_at").min, :>, Time.now.utc.strftime("%F %T")
      assert_equal [nil, "Question"], column("posts", "type").uniq
      assert_in_delta 0.3, column("posts", "is_starred").sum.fdiv(rows("posts").size), 0.1
      account_ids.each { |id| assert_operator column("posts", "user_id").count(id), :>=, 3 }
      %w[user_id board_id].each { |key| assert_operator column("posts", key).last(20).uniq.size, :>=, 15 }
      counted = rows("boards").to_h { |board| board.values_at("id", "posts_count") }
      assert_equal column("posts", "board_id").tally, counted.select { |_id, count| count.positive? }
    end

    def assert_children
      assert_equal column("posts", "id").sort, column("posts_tags", "post_id").uniq.sort
      assert_equal %w[Board Post], column("comments", "subject_type").uniq.sort
      assert_equal %w[calm keen], column("comments", "mood").uniq.sort
      memberships = rows("memberships").map { |row| row.values_at("user_id", "board_id") }
      assert_empty account_ids.product(column("posts", "board_id")) - memberships
    end

    def assert_sources
      assert_equal ["Free"], column("plans", "name"), "db/seeds.rb ran, and no job did"
      assert_equal 1, column("boards", "name").count("Lobby")
      assert_equal ["Gold"], column("badges", "name") & %w[Gold Orphan]
      assert_includes column("posts", "title").first, "From the factory"
    end

    def assert_problems_named
      told = @told.join("\n")
      assert_match(/^Made [\d,]+ sample rows in \d+ tables, from fixtures, the schema, factories$/, told)
      assert_includes told, "db/seeds.rb: SystemExit: Not in production"
      assert_match(/fixtures of boards: some were left out \(.*UNIQUE/, told)
      assert_match(/riddles: no rows \(.*unsolvable/, told)
      assert_includes told, "vouchers: made without validations (Validation failed: Sold out)"
      assert_match(/places: made without validations and callbacks \(.*may not call 127.0.0.1/, told)
      assert_equal [30, 30, 0], %w[vouchers places riddles].map { |table| rows(table).size }
    end
  end
end
