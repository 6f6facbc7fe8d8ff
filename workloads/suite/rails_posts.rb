# frozen_string_literal: true

# A read-only Rails app, called in process with no server. An iteration is one request. It runs in the forum's bundle.
require "logger"
require "tmpdir"
require "rails"
require "active_record/railtie"
require "action_controller/railtie"
require "action_view/testing/resolvers"

POSTS = 100
root = Dir.mktmpdir
ENV["DATABASE_URL"] = "sqlite3:#{root}/posts.sqlite3"
Rails.env = "production"

class Posts < Rails::Application
  config.load_defaults 7.2
  config.eager_load = true
  config.logger = Logger.new(nil)
  config.active_record.sqlite3_production_warning = false if config.active_record.key?(:sqlite3_production_warning)
end
Posts.config.root = root
Posts.initialize!
Posts.routes.draw { resources :posts, only: [:index, :show] }

ActiveRecord::Base.with_connection do |connection|
  connection.create_table(:posts) do |table|
    table.string :title
    table.text :body
    table.timestamps
  end
end

class Post < ActiveRecord::Base
end

class PostsController < ActionController::Base
  layout "page"
  prepend_view_path ActionView::FixtureResolver.new(
    "layouts/page.html.erb" => "<!DOCTYPE html><html><head><title>Posts</title></head><body><%= yield %></body></html>",
    "posts/_post.html.erb" => "<li><%= link_to post.title, post_path(post) %> <%= truncate(post.body, length: 60) %></li>",
    "posts/index.html.erb" => "<ul><%= render @posts %></ul>",
    "posts/show.html.erb" => "<h1><%= @post.title %></h1><%= time_tag @post.created_at %><p><%= @post.body %></p><%= link_to 'Back', posts_path %>"
  )

  def index
    @posts = Post.order(id: :desc).limit(25)
    render json: @posts if request.format.json?
  end

  def show
    @post = Post.find(params[:id])
  end
end

Post.insert_all(Array.new(POSTS) { |index| {title: "Post #{index + 1}.", body: "Fish & chips, <hot>. " * (10 + index % 30), created_at: Time.utc(2024, 1, 1) + index * 3600} })

# Each with what its body must hold.
visits = (1..POSTS).map { |id| ["/posts/#{id}", "<h1>Post #{id}.</h1>"] } + [["/posts", "Post 76."], ["/posts.json", '"title":"Post 76."']] * 5
visits = visits.shuffle(random: Random.new(1))
turn = 0
run_benchmark do
  path, expected = visits[(turn += 1) % visits.size]
  status, _, body = Posts.call(Rack::MockRequest.env_for("http://localhost#{path}"))
  text = +""
  body.each { |part| text << part }
  body.close
  raise "#{path} gave #{status}: #{text[0, 200]}" unless status == 200 && text.include?(expected)
end
